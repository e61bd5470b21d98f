#pragma once

#include <aio/detail/operation.hpp>

#include <memory>
#include <tuple>
#include <utility>

namespace aio::detail {

// Joins the arguments and results of an operation (Base) to its handler, in one allocation.
// Base::results() gives what the handler is called with.
template <class Base, class Handler>
class handler_operation final : public Base {
public:
    explicit handler_operation(Handler handler) : handler_(std::move(handler)) {
        this->finish = finish_with_handler;
    }

private:
    static void finish_with_handler(operation* op, operation::ending ending) {
        std::unique_ptr<handler_operation> self(static_cast<handler_operation*>(op));
        if (ending == operation::ending::drop_handler) {
            return;
        }
        // Free the operation first: most handlers start another, which can then reuse the memory.
        Handler handler = std::move(self->handler_);
        auto results = self->results();
        self.reset();
        std::apply(std::move(handler), std::move(results));
    }

    Handler handler_;
};

template <class Base, class Handler>
operation_ptr<Base> make_operation(Handler handler) {
    return operation_ptr<Base>(new handler_operation<Base, Handler>(std::move(handler)));
}

} // namespace aio::detail
