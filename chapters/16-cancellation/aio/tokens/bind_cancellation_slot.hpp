#pragma once

#include <aio/cancellation/cancellation_signal.hpp>
#include <aio/tokens/binder.hpp>
#include <aio/tokens/deferred.hpp>

#include <utility>

namespace aio {
namespace detail {

struct slot_binding {
    cancellation_slot slot;

    cancellation_slot get_cancellation_slot() const { return slot; }
};

} // namespace detail

// Adapts any token: the operation ends early when the slot's signal is emitted.
template <class Token = deferred_t>
detail::binder<detail::slot_binding, Token> bind_cancellation_slot(cancellation_slot slot,
                                                                   Token token = {}) {
    return {{slot}, std::move(token)};
}

} // namespace aio
