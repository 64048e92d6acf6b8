#include "lsp/server.h"
__attribute__((weak)) int lsp_serve(const Choices *choices) {
    (void)choices;
    return 2;
}
