#include <aio/detail/cancellable_operation.hpp>

#include <aio/io_context.hpp>

namespace aio::detail {

void operation_canceller::cancel(void* self, cancellation_type /*type*/) {
    const auto* canceller = static_cast<operation_canceller*>(self);
    canceller->loop_->cancel_op(*canceller->op_);
}

} // namespace aio::detail
