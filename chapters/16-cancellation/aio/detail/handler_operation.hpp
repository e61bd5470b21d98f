#pragma once

#include <aio/detail/associated.hpp>
#include <aio/detail/cancellable_operation.hpp>
#include <aio/detail/operation.hpp>
#include <aio/detail/recycler.hpp>
#include <aio/executor.hpp>

#include <concepts>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>

namespace aio::detail {

// Joins the arguments and results of an operation (Base) to its handler, in one allocation.
// Base::results() gives what the handler is called with.
template <class Base, class Handler>
class handler_operation final : public Base, public recycled {
public:
    handler_operation(const any_io_executor& completes_on, Handler handler)
        : handler_(std::move(handler)) {
        this->finish = finish_with_handler;
        const any_io_executor& home = associated_executor(handler_, completes_on);
        if (home != completes_on) {
            home_ = executor_work_guard(home);
        }
        if constexpr (can_be_cancelled) {
            canceller_.attach(get_associated_cancellation_slot(handler_), *this, completes_on);
        }
    }

private:
    static constexpr bool can_be_cancelled =
        std::derived_from<Base, cancellable_operation> && names_cancellation_slot<Handler>();

    static void finish_with_handler(operation* op, operation::ending ending) {
        std::unique_ptr<handler_operation> self(static_cast<handler_operation*>(op));
        if (ending == operation::ending::drop_handler) {
            return;
        }
        if (self->home_.owns_work() && !std::exchange(self->sent_home_, true)) {
            self->stop_listening();
            const any_io_executor home = self->home_.get_executor();
            home.enqueue(operation_ptr<>(self.release()));
            return;
        }
        // Free the operation first: most handlers start another, which can then reuse the memory.
        Handler handler = std::move(self->handler_);
        auto results = self->results();
        self.reset();
        std::apply(std::move(handler), std::move(results));
    }

    // Once the operation has left its loop, that loop may be destroyed.
    void stop_listening() {
        if constexpr (can_be_cancelled) {
            canceller_.detach();
        }
    }

    Handler handler_;
    executor_work_guard<> home_; // Held only if the handler must run on some other executor.
    bool sent_home_ = false;

    // Last, so that it is the first to go. With a handler that names no slot it takes no room.
    [[no_unique_address]] std::conditional_t<can_be_cancelled, operation_canceller, std::tuple<>>
        canceller_;
};

template <class Base, class Handler>
operation_ptr<Base> make_operation(const any_io_executor& completes_on, Handler handler) {
    return operation_ptr<Base>(
        new handler_operation<Base, Handler>(completes_on, std::move(handler)));
}

} // namespace aio::detail
