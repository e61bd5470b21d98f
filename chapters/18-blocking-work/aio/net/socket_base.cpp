#include <aio/net/socket_base.hpp>

namespace aio {

socket_base::socket_base(socket_base&& other) noexcept
    : executor_(other.get_executor()),
      context_(other.context_),
      handle_(std::move(other.handle_)),
      non_blocking_(std::exchange(other.non_blocking_, false)) {}

socket_base& socket_base::operator=(socket_base&& other) noexcept {
    if (this != &other) {
        close();
        executor_ = other.executor_;
        context_ = other.context_;
        handle_ = std::move(other.handle_);
        non_blocking_ = std::exchange(other.non_blocking_, false);
    }
    return *this;
}

ip::tcp::endpoint socket_base::local_endpoint() const {
    return detail::or_throw(detail::local_endpoint_of(native_handle()), "local_endpoint");
}

void socket_base::open(ip::tcp protocol) {
    detail::throw_if(try_open(protocol), "open");
}

error_code socket_base::try_open(ip::tcp protocol) {
    if (is_open()) {
        return error::already_open;
    }
    auto handle = detail::open_socket(protocol);
    const error_code error = handle ? detail::set_non_blocking(handle->get()) : handle.error();
    return error ? error : adopt(std::move(*handle));
}

error_code socket_base::adopt(detail::unique_handle handle) {
    if (const error_code error = context_->register_descriptor(handle.get())) {
        return error;
    }
    handle_ = std::move(handle);
    return {};
}

void socket_base::bind(const ip::tcp::endpoint& endpoint) {
    detail::throw_if(detail::bind_socket(native_handle(), endpoint), "bind");
}

void socket_base::cancel() {
    if (is_open()) {
        context_->cancel_ops(native_handle());
    }
}

void socket_base::close() {
    if (is_open()) {
        context_->close_descriptor(std::move(handle_));
        non_blocking_ = false;
    }
}

void socket_base::start(detail::operation_ptr<detail::io_operation> op, detail::io_kind kind,
                        wait_type what) {
    if (!is_open()) {
        finish_now(std::move(op), error::bad_descriptor);
        return;
    }
    op->kind = kind;
    op->handle = native_handle();
    op->waits_for = what;
    context_->start_op(std::move(op));
}

// The result is known already, but the handler still goes through the loop, like any other.
void socket_base::finish_now(detail::operation_ptr<detail::io_operation> op, error_code error) {
    op->error = error;
    context_->enqueue(std::move(op));
}

} // namespace aio
