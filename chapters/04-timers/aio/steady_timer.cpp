#include <aio/steady_timer.hpp>

namespace aio {

steady_timer::steady_timer(io_context& context, time_point deadline) : context_(&context) {
    state_.deadline = deadline;
}

steady_timer::steady_timer(steady_timer&& other) noexcept : context_(other.context_) {
    context_->move_timer(other.state_, state_);
}

steady_timer& steady_timer::operator=(steady_timer&& other) noexcept {
    if (this != &other) {
        cancel();
        context_ = other.context_;
        context_->move_timer(other.state_, state_);
    }
    return *this;
}

std::size_t steady_timer::expires_at(time_point deadline) {
    const std::size_t cancelled = cancel();
    state_.deadline = deadline;
    return cancelled;
}

} // namespace aio
