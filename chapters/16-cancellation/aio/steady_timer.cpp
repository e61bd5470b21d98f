#include <aio/steady_timer.hpp>

namespace aio {

steady_timer::steady_timer(any_io_executor executor, time_point deadline)
    : executor_(std::move(executor)), context_(&executor_.event_loop()) {
    state_.deadline = deadline;
}

steady_timer::steady_timer(steady_timer&& other) noexcept
    : executor_(other.get_executor()), context_(other.context_) {
    context_->move_timer(other.state_, state_);
}

steady_timer& steady_timer::operator=(steady_timer&& other) noexcept {
    if (this != &other) {
        cancel();
        executor_ = other.executor_;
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
