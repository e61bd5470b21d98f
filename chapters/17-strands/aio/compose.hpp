#pragma once

#include <aio/async_result.hpp>
#include <aio/cancellation/cancellation_state.hpp>
#include <aio/detail/associated.hpp>
#include <aio/detail/initiation.hpp>

#include <memory>
#include <type_traits>
#include <utility>

namespace aio {
namespace detail {

// The `self` of a composed operation. It is the handler of each step, so the steps run where the
// final handler will, and hear the requests to cancel that it would.
template <class Steps, class Handler, class Signature>
struct composed_operation;

template <class Steps, class Handler, class... Final>
struct composed_operation<Steps, Handler, void(Final...)> {
    std::unique_ptr<cancellation_state> state; // Null if nobody can cancel.
    Steps steps;
    Handler inner_handler;
    any_io_executor objects_executor;

    decltype(auto) get_executor() const {
        return associated_executor(inner_handler, objects_executor);
    }
    cancellation_slot get_cancellation_slot() const {
        return state ? state->slot() : cancellation_slot();
    }

    template <class... Results>
    void operator()(Results&&... results) {
        get_cancellation_slot().clear();
        steps(*this, std::forward<Results>(results)...);
    }

    void complete(Final... results) {
        state.reset();
        std::move(inner_handler)(std::move(results)...);
    }
};

} // namespace detail

// Makes one operation out of several. steps(self) is called first, and steps(self, results...)
// after each step. Each call must start a step with std::move(self) as its token or, except the
// first, call self.complete(...). Once it is cancelled, every further step fails with
// operation_aborted. `object` must outlive the handler.
template <class Token, class Signature, class Steps, class IoObject>
auto async_compose(Steps steps, std::type_identity_t<Token>& token, IoObject& object) {
    auto initiation = []<class Handler>(const any_io_executor& executor, Handler handler,
                                        Steps stored) {
        auto state = detail::cancellation_state::under(get_associated_cancellation_slot(handler));
        detail::composed_operation<Steps, Handler, Signature>{std::move(state), std::move(stored),
                                                              std::move(handler), executor}();
    };
    return async_initiate<Token, Signature>(
        detail::initiation_with(object.get_executor(), initiation), token, std::move(steps));
}

} // namespace aio
