#include <aio/cancellation/cancellation_signal.hpp>

#include <aio/detail/dispatch_depth.hpp>

namespace aio {

void cancellation_slot::replace(std::function<void(cancellation_type)> function) const {
    if (is_connected()) {
        const std::scoped_lock lock(signal_->mutex_);
        signal_->assigned_.swap(function);
        signal_->call_assigned(signal_->remembered_);
    }
}

cancellation_signal::~cancellation_signal() {
    for (detail::cancellation_hook* hook = hooks_; hook != nullptr; hook = hook->next_) {
        hook->signal_ = nullptr;
    }
}

void cancellation_signal::emit(cancellation_type type) {
    if (type == cancellation_type::none) {
        return;
    }
    const std::scoped_lock lock(mutex_);
    for (detail::cancellation_hook* hook = hooks_; hook != nullptr; hook = hook->next_) {
        hook->on_emit_(hook->target_, type);
    }
    call_assigned(type);
}

void cancellation_signal::call_assigned(cancellation_type type) {
    if (type != cancellation_type::none && assigned_) {
        const auto assigned = assigned_; // A copy, since it may call clear().
        const detail::dispatch_depth no_inline_handlers(detail::dispatch_depth::most);
        assigned(type);
    }
}

namespace detail {

void cancellation_hook::attach(cancellation_slot slot, callback on_emit, void* target) {
    if (!slot.is_connected()) {
        return;
    }
    signal_ = slot.signal_;
    on_emit_ = on_emit;
    target_ = target;

    const std::scoped_lock lock(signal_->mutex_);
    pointer_to_this_ = &signal_->hooks_;
    next_ = std::exchange(signal_->hooks_, this);
    if (next_ != nullptr) {
        next_->pointer_to_this_ = &next_;
    }
    if (const cancellation_type type = signal_->remembered_; type != cancellation_type::none) {
        on_emit(target, type);
    }
}

void cancellation_hook::unlink() {
    const std::scoped_lock lock(std::exchange(signal_, nullptr)->mutex_);
    *pointer_to_this_ = next_;
    if (next_ != nullptr) {
        next_->pointer_to_this_ = pointer_to_this_;
    }
}

} // namespace detail
} // namespace aio
