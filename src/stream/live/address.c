#include "stream/live/address.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum { LEAST_TOKEN_LENGTH = 16 };

static bool parse_path(const char *path, Address *address, Error *error) {
    struct sockaddr_un local = {.sun_family = AF_UNIX};
    if (g_strlcpy(local.sun_path, path, sizeof local.sun_path) >= sizeof local.sun_path) {
        return fail_usage(error, "the path of a socket has at most %zu bytes, unlike \"%s\"",
                          sizeof local.sun_path - 1, path);
    }
    memcpy(&address->socket, &local, sizeof local);
    address->length = sizeof local;
    return true;
}

static bool resolve(const char *host, const char *port, Address *address, Error *error) {
    struct addrinfo *found;
    struct addrinfo wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    int problem = getaddrinfo(host, port, &wanted, &found);
    if (problem != 0) {
        return fail_usage(error, "cannot find the host \"%s\": %s", host, gai_strerror(problem));
    }
    memcpy(&address->socket, found->ai_addr, found->ai_addrlen);
    address->length = found->ai_addrlen;
    freeaddrinfo(found);
    return true;
}

bool address_parse(const char *text, Address *address, Error *error) {
    *address = (Address){0};
    g_strlcpy(address->name, text, sizeof address->name);
    const char *colon = strrchr(text, ':');
    const char *port = colon ? colon + 1 : text;
    bool has_port = colon || port[strspn(port, "0123456789")] == '\0';
    bool misspelt =
        strstr(text, "://") || strcmp(text, "localhost") == 0 || g_hostname_is_ip_address(text);
    if (!misspelt && (strchr(text, '/') || !has_port)) {
        return parse_path(text, address, error);
    }
    if (misspelt || !g_ascii_string_to_unsigned(port, 10, 0, UINT16_MAX, NULL, NULL)) {
        return fail_usage(error, "an address is host:port or the path of a socket, not \"%s\"",
                          text);
    }
    g_autofree char *host = g_strndup(text, colon ? (size_t)(colon - text) : 0);
    g_strstrip(g_strdelimit(host, "[]", ' '));
    bool loopback = host[0] == '\0' || strcmp(host, "localhost") == 0;
    return resolve(loopback ? "127.0.0.1" : host, port, address, error);
}

bool address_is_local(const Address *address) {
    const void *socket = &address->socket;
    if (address->socket.ss_family == AF_INET) {
        return ntohl(((const struct sockaddr_in *)socket)->sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
    }
    return address_is_path(address) ||
           IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)socket)->sin6_addr);
}

/* Replies are short and awaited, so they must not wait for company. Accepted sockets inherit it. */
static int open_socket(const Address *address, int flags) {
    int descriptor = socket(address->socket.ss_family, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
    if (descriptor >= 0 && !address_is_path(address)) {
        setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        setsockopt(descriptor, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    }
    return descriptor;
}

static int give_up(int descriptor, const char *action, const Address *address, Error *error) {
    int cause = errno;
    fail(error, "cannot %s %s: %s", action, address->name, g_strerror(cause));
    if (descriptor >= 0) {
        close(descriptor);
    }
    errno = cause;
    return -1;
}

int address_connect(const Address *address, Error *error) {
    int descriptor = open_socket(address, 0);
    if (descriptor < 0 ||
        connect(descriptor, (const struct sockaddr *)&address->socket, address->length) != 0) {
        return give_up(descriptor, "connect to", address, error);
    }
    return descriptor;
}

static void remove_dead_socket(const Address *address) {
    struct stat status;
    if (lstat(address->name, &status) != 0 || !S_ISSOCK(status.st_mode)) {
        return;
    }
    Error refusal;
    int descriptor = address_connect(address, &refusal);
    if (descriptor >= 0) {
        close(descriptor);
    } else if (errno == ECONNREFUSED) {
        unlink(address->name);
    }
}

static void name_bound_port(Address *address, int descriptor) {
    struct sockaddr *bound = (struct sockaddr *)&address->socket;
    char host[64];
    char port[8];
    if (getsockname(descriptor, bound, &address->length) == 0 &&
        getnameinfo(bound, address->length, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV) == 0) {
        g_snprintf(address->name, sizeof address->name, strchr(host, ':') ? "[%s]:%s" : "%s:%s",
                   host, port);
    }
}

bool address_permits(const Address *address, const char *token, Error *error) {
    return token || address_is_local(address) ||
           fail_usage(error,
                      "other machines can reach %s, so it needs a token: give --token-file or set "
                      "RESHARE_TOKEN",
                      address->name);
}

int address_listen(Address *address, const char *token, Error *error) {
    if (!address_permits(address, token, error)) {
        return -1;
    }
    if (address_is_path(address)) {
        remove_dead_socket(address);
    }
    int descriptor = open_socket(address, SOCK_NONBLOCK);
    if (descriptor < 0 ||
        bind(descriptor, (const struct sockaddr *)&address->socket, address->length) != 0 ||
        listen(descriptor, SOMAXCONN) != 0) {
        return give_up(descriptor, "listen on", address, error);
    }
    if (!address_is_path(address)) {
        name_bound_port(address, descriptor);
    }
    return descriptor;
}

void address_release(const Address *address) {
    if (address_is_path(address)) {
        unlink(address->name);
    }
}

bool token_read(const char *path, char **token, Error *error) {
    g_autofree char *contents = path ? NULL : g_strdup(g_getenv("RESHARE_TOKEN"));
    g_autoptr(GError) cause = NULL;
    *token = NULL;
    if (path && !g_file_get_contents(path, &contents, NULL, &cause)) {
        return fail(error, "cannot read the token: %s", cause->message);
    }
    if (!path && (!contents || contents[0] == '\0')) {
        return true;
    }
    Text text = text_of(contents);
    text_take(&text, "\xEF\xBB\xBF");
    text = text_trim(text);
    if (text.length < LEAST_TOKEN_LENGTH) {
        return fail_usage(error,
                          "a token has at least %d characters; `openssl rand -hex 16` makes one",
                          LEAST_TOKEN_LENGTH);
    }
    *token = g_strndup(text.bytes, text.length);
    return true;
}

bool token_matches(const char *token, Text offered) {
    size_t length = strlen(token);
    size_t difference = length ^ offered.length;
    for (size_t i = 0; i < offered.length; i++) {
        difference |= (uint8_t)(offered.bytes[i] ^ token[i % length]);
    }
    return difference == 0;
}
