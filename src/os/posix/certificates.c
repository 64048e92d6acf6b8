#include "os/certificates.h"

#include "os/file.h"

const char *os_certificate_bundle(void) {
    static const char *const PLACES[] = {
        "/etc/ssl/certs/ca-certificates.crt", // Debian, Ubuntu, Arch, Alpine, NixOS
        "/etc/pki/tls/certs/ca-bundle.crt",   // Fedora, Red Hat
        "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
        "/etc/ssl/ca-bundle.pem", // SUSE
        "/etc/ssl/cert.pem",      // macOS and the BSDs
        NULL,
    };
    const char *const *place = PLACES;
    while (*place && os_path_kind(*place) != OS_REGULAR_FILE) {
        place++;
    }
    return *place;
}
