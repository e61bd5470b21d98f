#pragma once

#include <aio/base/buffer.hpp>
#include <aio/net/socket_base.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace aio {

// One end of a TCP connection. A call that takes an error_code reports through it; the others
// throw. A buffer must stay alive until the handler of its operation has run.
class ip::tcp::socket : public socket_base {
public:
    explicit socket(any_io_executor executor) : socket_base(std::move(executor)) {}

    // Opens the socket if need be, and blocks until the attempt has ended.
    void connect(const endpoint& peer);
    void connect(const endpoint& peer, error_code& error);

    // Each moves at least one byte, perhaps fewer than asked, and returns the count.
    std::size_t read_some(mutable_buffer space);
    std::size_t read_some(mutable_buffer space, error_code& error);
    std::size_t write_some(const_buffer data);
    std::size_t write_some(const_buffer data, error_code& error);

    void shutdown(shutdown_type what);
    void shutdown(shutdown_type what, error_code& error);
    endpoint remote_endpoint() const;

    // Opens the socket if need be. Completes with (error_code).
    template <class Token = deferred_t>
    auto async_connect(const endpoint& peer, Token&& token = {}) {
        auto initiation = [this, peer](auto handler) {
            start_connect(detail::make_operation<detail::connect_operation>(std::move(handler)),
                          peer);
        };
        return async_initiate<void(error_code)>(initiation, std::forward<Token>(token));
    }

    // Each completes with (error_code, std::size_t) once some bytes have moved.
    template <class Token = deferred_t>
    auto async_read_some(mutable_buffer space, Token&& token = {}) {
        return async_transfer(space, extent::some, std::forward<Token>(token));
    }

    template <class Token = deferred_t>
    auto async_write_some(const_buffer data, Token&& token = {}) {
        return async_transfer(data, extent::some, std::forward<Token>(token));
    }

    // For the runtime itself: reads into a mutable_buffer, or writes a const_buffer.
    enum class extent { some, whole };

    template <class Buffer, class Token>
    auto async_transfer(Buffer bytes, extent amount, Token&& token) {
        auto initiation = [this, bytes, amount](auto handler) {
            auto op =
                detail::make_operation<detail::transfer_operation<Buffer>>(std::move(handler));
            this->start_transfer(std::move(op), bytes, amount);
        };
        return async_initiate<void(error_code, std::size_t)>(initiation,
                                                             std::forward<Token>(token));
    }

private:
    friend acceptor;

    void start_connect(detail::operation_ptr<detail::connect_operation> op, const endpoint& peer);

    template <class Buffer>
    void start_transfer(detail::operation_ptr<detail::transfer_operation<Buffer>> op, Buffer bytes,
                        extent amount) {
        op->rest = bytes;
        op->whole = amount == extent::whole;
        if (bytes.size() == 0 && is_open()) {
            finish_now(std::move(op), {}); // Nothing to move, so nothing to wait for.
        } else if constexpr (std::is_same_v<Buffer, mutable_buffer>) {
            start(std::move(op), detail::io_kind::read, wait_read);
        } else {
            start(std::move(op), detail::io_kind::write, wait_write);
        }
    }
};

} // namespace aio
