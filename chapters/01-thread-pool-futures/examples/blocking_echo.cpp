// An echo server with no runtime at all. It serves one client at a time: connect twice and see.
// Usage: blocking_echo [--port N]

#include <support/server.hpp>

#include <cerrno>
#include <system_error>

#include <sys/socket.h>
#include <unistd.h>

int checked(int result, const char* what) {
    return result >= 0 ? result : throw std::system_error(errno, std::generic_category(), what);
}

void echo(int client) {
    char data[4096];
    ssize_t received = 0;
    while ((received = ::recv(client, data, sizeof data, 0)) > 0) { // Blocks until bytes arrive.
        for (ssize_t sent = 0; sent < received;) {
            const ssize_t count = ::send(client, data + sent, received - sent, MSG_NOSIGNAL);
            if (count < 0) {
                return;
            }
            sent += count;
        }
    }
}

int main(int argc, char** argv) try {
    auto local = support::parse_server_options(argc, argv).endpoint;
    socklen_t size = local.size();
    const int on = 1;

    const int listener = checked(::socket(local.protocol().family(), SOCK_STREAM, 0), "socket");
    checked(::setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on), "setsockopt");
    checked(::bind(listener, local.data(), size), "bind");
    checked(::listen(listener, SOMAXCONN), "listen");
    checked(::getsockname(listener, local.data(), &size), "getsockname");
    support::announce(local);

    while (true) {
        const int client = ::accept(listener, nullptr, nullptr); // Blocks until a client connects.
        if (client >= 0) {
            echo(client); // Until this returns, nobody else is accepted.
            ::close(client);
        }
    }
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
