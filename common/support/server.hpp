// The command line, first line of output and error reports that all the example servers share.
#pragma once

#include <aio/base/error.hpp>
#include <aio/base/tcp.hpp>

#include <chrono>
#include <cstddef>
#include <exception>
#include <initializer_list>
#include <string_view>

namespace support {

using seconds = std::chrono::duration<double>;

struct server_options {
    aio::ip::tcp::endpoint endpoint; // --address A (127.0.0.1) and --port N (7777; 0 picks one)
    std::size_t threads = 0;         // --threads N; 0 if not given
    seconds idle_timeout = seconds::max(); // --idle-timeout SECONDS, such as 30 or 0.5
};

// `extra` names the options that this server takes besides --address and --port.
// Throws on anything else. --help prints the usage and exits.
server_options parse_server_options(int argc, char** argv,
                                    std::initializer_list<std::string_view> extra = {});

// Prints "listening on 127.0.0.1:PORT" and flushes it.
void announce(const aio::ip::tcp::endpoint& endpoint);

// Says that an accept failed, at most once a second.
void report_accept_error(aio::error_code error);

// Prints one line with the cause and, where there is one, the cure. Returns the exit status.
int report_failure(const std::exception& failure);

} // namespace support
