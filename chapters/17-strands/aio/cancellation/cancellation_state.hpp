#pragma once

#include <aio/cancellation/cancellation_signal.hpp>
#include <aio/detail/recycler.hpp>

#include <memory>

namespace aio::detail {

// A signal with a memory, for anything that is made of several steps.
//
// A plain signal that is emitted between two steps would find nobody listening. This one passes the
// request on to the step in progress, and to every step that starts afterwards.
class cancellation_state : public recycled {
public:
    explicit cancellation_state(cancellation_slot parent) {
        const auto pass_on = [](void* self, cancellation_type type) {
            static_cast<cancellation_state*>(self)->emit(type);
        };
        parent_.attach(parent, pass_on, this);
    }

    // Null, at no cost, if nobody could ever cancel it.
    static std::unique_ptr<cancellation_state> under(cancellation_slot parent) {
        return parent.is_connected() ? std::make_unique<cancellation_state>(parent) : nullptr;
    }

    cancellation_slot slot() { return signal_.slot(); }
    bool cancelled() const { return signal_.remembered_ != cancellation_type::none; }
    void reset() { signal_.remembered_ = cancellation_type::none; }
    void leave_parent() { parent_.detach(); }

    void emit(cancellation_type type = cancellation_type::terminal) {
        signal_.remembered_ = type;
        signal_.emit(type);
    }

private:
    cancellation_signal signal_;
    cancellation_hook parent_; // Last, so that no request arrives while the signal is destroyed.
};

} // namespace aio::detail
