#pragma once

#include <memory>

namespace aio::detail {

// Something that was started and whose handler has not run yet. It is its own list node, so moving
// it from queue to queue allocates nothing.
struct operation {
    enum class ending { run_handler, drop_handler };

    operation* next = nullptr;
    void (*finish)(operation*, ending) = nullptr; // Knows the real type, and frees the operation.
};

struct drop_operation {
    void operator()(operation* op) const { op->finish(op, operation::ending::drop_handler); }
};

// An operation has one owner at a time, and ends in one of two ways: it is passed to complete(),
// or its owner lets go of it. That is why no handler runs twice and none leaks.
template <class Operation = operation>
using operation_ptr = std::unique_ptr<Operation, drop_operation>;

inline void complete(operation_ptr<> owner) {
    operation* op = owner.release();
    op->finish(op, operation::ending::run_handler);
}

} // namespace aio::detail
