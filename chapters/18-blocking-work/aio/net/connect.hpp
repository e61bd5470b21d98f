#pragma once

#include <aio/compose.hpp>
#include <aio/net/tcp_socket.hpp>
#include <aio/post.hpp>

#include <cstddef>
#include <iterator>
#include <utility>
#include <vector>

namespace aio {
namespace detail {

struct connect_steps {
    ip::tcp::socket* socket;
    std::vector<ip::tcp::endpoint> endpoints;
    std::size_t tried = 0;
    bool opened = false;

    void operator()(auto& self) {
        if (endpoints.empty() && tried++ == 0) {
            // Never complete inside the starting call.
            post(socket->get_executor(), std::move(self));
        } else if (endpoints.empty()) {
            self.complete(error::not_found, {});
        } else {
            socket->close();    // A socket that has failed to connect is of no further use.
            error_code failure; // If opening fails, so will async_connect, in the same way.
            socket->open(endpoints[tried].protocol(), failure);
            opened = !failure;
            socket->async_connect(endpoints[tried++], std::move(self));
        }
    }

    void operator()(auto& self, error_code error) {
        if (error && error != error::operation_aborted && opened && !socket->is_open()) {
            error = error::operation_aborted; // Its owner closed it between two tries.
        }
        if (error && error != error::operation_aborted && tried < endpoints.size()) {
            (*this)(self);
        } else {
            self.complete(error, error ? ip::tcp::endpoint() : endpoints[tried - 1]);
        }
    }
};

} // namespace detail

// Tries each endpoint in turn. Completes with (error_code, endpoint): the one that answered, or
// else the last error. With no endpoints at all, that is error::not_found. The socket may be closed
// meanwhile, but as with any composed operation it must outlive the handler.
template <class Endpoints, class Token = deferred_t>
auto async_connect(ip::tcp::socket& socket, const Endpoints& endpoints, Token&& token = {}) {
    detail::connect_steps steps{&socket, {std::begin(endpoints), std::end(endpoints)}};
    return async_compose<Token, void(error_code, ip::tcp::endpoint)>(std::move(steps), token,
                                                                     socket);
}

} // namespace aio
