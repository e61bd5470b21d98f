#include <aio/net/request.hpp>

#include <aio/base/socket_setup.hpp>
#include <aio/net/socket_calls.hpp>

#include <array>

namespace aio {
namespace detail {
namespace {

void write_all(native_handle socket, const_buffer rest) {
    while (rest.size() > 0) {
        rest += or_throw(send_some(socket, rest), "send");
    }
}

std::string read_to_end(native_handle socket, std::size_t limit) {
    std::string reply;
    std::array<char, 16384> chunk{};
    while (true) {
        const auto received = receive_some(socket, buffer(chunk));
        if (error_of(received) == error::eof) {
            return reply;
        }
        reply.append(chunk.data(), or_throw(received, "receive"));
        if (reply.size() > limit) {
            throw system_error(error::message_size, "the reply is longer than reply_limit");
        }
    }
}

// Ordinary blocking code: it holds its thread until the server has answered.
std::string blocking_request(const ip::tcp::endpoint& server, const std::string& request,
                             std::size_t reply_limit) {
    const unique_handle socket = or_throw(open_socket(server.protocol()), "socket");
    throw_if(connect_to(socket.get(), server), "connect");
    write_all(socket.get(), buffer(request));
    shut_down_socket(socket.get(), SHUT_WR); // If the server has gone, the read will say so.
    return read_to_end(socket.get(), reply_limit);
}

} // namespace
} // namespace detail

std::future<std::string> async_request(thread_pool& pool, const ip::tcp::endpoint& server,
                                       std::string request, std::size_t reply_limit) {
    return pool.submit([server, request = std::move(request), reply_limit] {
        return detail::blocking_request(server, request, reply_limit);
    });
}

} // namespace aio
