// Where the system keeps the certificates that it trusts.
#pragma once

// The path of its bundle in PEM, or NULL if it has none, as on Windows. It is static.
const char *os_certificate_bundle(void);
