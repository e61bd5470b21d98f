#pragma once

#include <aio/async_result.hpp>
#include <aio/base/socket_setup.hpp>
#include <aio/detail/handler_operation.hpp>
#include <aio/detail/initiation.hpp>
#include <aio/io_context.hpp>
#include <aio/tokens/deferred.hpp>

#include <utility>

namespace aio {

// What a connected socket and a listening one have in common. Only one thread at a time may use an
// object. Closing or destroying it completes its pending operations with error::operation_aborted.
class socket_base : public detail::socket_options {
public:
    using wait_type = detail::wait_type;
    using enum detail::wait_type;
    enum shutdown_type {
        shutdown_receive = SHUT_RD,
        shutdown_send = SHUT_WR,
        shutdown_both = SHUT_RDWR
    };

    any_io_executor get_executor() const { return executor_; }
    bool is_open() const { return static_cast<bool>(handle_); }
    detail::native_handle native_handle() const { return handle_.get(); }
    ip::tcp::endpoint local_endpoint() const;

    void open(ip::tcp protocol);
    void bind(const ip::tcp::endpoint& endpoint);
    void cancel();
    void close();

    // When on, a call that would have to wait reports error::would_block instead.
    void non_blocking(bool on) { non_blocking_ = on; }
    bool non_blocking() const { return non_blocking_; }

    template <class Option>
    void set_option(const Option& option) {
        detail::throw_if(detail::set_socket_option(native_handle(), option), "set_option");
    }

    // Completes with (error_code) when the socket is ready, even if it already was.
    template <class Token = deferred_t>
    auto async_wait(wait_type what, Token&& token = {}) {
        auto initiation = [this, what](auto handler) {
            start(make_operation<detail::io_operation>(std::move(handler)), detail::io_kind::wait,
                  what);
        };
        return initiate<void(error_code)>(initiation, std::forward<Token>(token));
    }

protected:
    explicit socket_base(any_io_executor executor)
        : executor_(std::move(executor)), context_(&executor_.event_loop()) {}
    socket_base(socket_base&& other) noexcept;
    socket_base& operator=(socket_base&& other) noexcept;
    ~socket_base() { close(); }

    error_code try_open(ip::tcp protocol);
    error_code adopt(detail::unique_handle handle);
    void start(detail::operation_ptr<detail::io_operation> op, detail::io_kind kind,
               wait_type what);
    void finish_now(detail::operation_ptr<detail::io_operation> op, error_code error);

    template <class Base, class Handler>
    detail::operation_ptr<Base> make_operation(Handler handler) {
        return detail::make_operation<Base>(*context_, executor_, std::move(handler));
    }

    template <class Signature, class Initiation, class Token>
    auto initiate(Initiation initiation, Token&& token) {
        return async_initiate<Signature>(detail::initiation_on(*context_, std::move(initiation)),
                                         std::forward<Token>(token));
    }

    // The descriptor itself is always non-blocking. A blocking call is a try, a wait and another
    // try.
    template <class Call>
    auto try_or_wait(wait_type what, Call call) {
        auto outcome = call();
        while (!non_blocking_ && detail::error_of(outcome) == error::would_block) {
            detail::wait_until_ready(native_handle(), what);
            outcome = call();
        }
        return outcome;
    }

private:
    any_io_executor executor_;
    io_context* context_;
    detail::unique_handle handle_;
    bool non_blocking_ = false;
};

} // namespace aio
