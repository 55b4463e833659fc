/* Verifies each token on standard input with the key file and the time that the arguments give.
 * Prints the claims, between tabs, or else "refused: " and why. */
#include <stdio.h>
#include <stdlib.h>

#include "server/auth/token.h"

int main(int argc, char **argv)
{
    Secret key;
    if (argc != 3 || secret_read_token_key(argv[1], NULL, &key, NULL) != HOIST_OK) {
        return EXIT_FAILURE;
    }
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t size; (size = getline(&line, &capacity, stdin)) > 0;) {
        TokenClaims claims;
        HoistError error;
        if (token_verify(&key, line, (size_t)size - 1, atoll(argv[2]), &claims, &error)) {
            printf("refused: %s\n", error.message);
        } else {
            printf("%s\t%s\t%s\n", claims.player, claims.name, claims.room);
        }
    }
    free(line);
    secret_free(&key);
    return EXIT_SUCCESS;
}
