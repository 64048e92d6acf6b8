#include "os/certificates.h"

#include <stddef.h>

// Schannel asks the system's own store.
const char *os_certificate_bundle(void) {
    return NULL;
}
