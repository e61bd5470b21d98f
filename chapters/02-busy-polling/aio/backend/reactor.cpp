#include <aio/backend/reactor.hpp>

#include <utility>

namespace aio::detail {

void reactor::start_op(operation_ptr<io_operation> op) {
    waits_.push(std::move(op));
}

void reactor::cancel_ops(native_handle handle, op_queue<>& ready) {
    for (auto all = std::move(waits_); !all.empty();) {
        auto op = all.pop();
        if (op->handle == handle) {
            op->error = error::operation_aborted;
            ready.push(std::move(op));
        } else {
            waits_.push(std::move(op));
        }
    }
}

void reactor::run(op_queue<>& ready) {
    for (auto all = std::move(waits_); !all.empty();) {
        auto op = all.pop();
        if (is_ready(op->handle, op->waits_for)) {
            ready.push(std::move(op));
        } else {
            waits_.push(std::move(op));
        }
    }
}

} // namespace aio::detail
