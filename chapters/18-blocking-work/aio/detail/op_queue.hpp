#pragma once

#include <aio/detail/operation.hpp>

#include <cstddef>
#include <utility>

namespace aio::detail {

// A first-in, first-out list that owns its operations.
template <class Operation = operation>
class op_queue {
public:
    op_queue() = default;
    op_queue(op_queue&& other) noexcept { append(other); }

    ~op_queue() {
        while (!empty()) {
            pop();
        }
    }

    bool empty() const { return front_ == nullptr; }
    Operation& front() const { return *front_; }

    void push(operation_ptr<Operation> op) {
        Operation* node = op.release();
        link(node, node);
    }

    operation_ptr<Operation> pop() {
        operation_ptr<Operation> op(front_);
        front_ = static_cast<Operation*>(std::exchange(op->next, nullptr));
        return op;
    }

    // Takes `op` out from wherever it is. Returns null if it is not in this queue.
    operation_ptr<Operation> remove(Operation& op) {
        if (front_ == &op) {
            return pop();
        }
        for (operation* before = front_; before != nullptr; before = before->next) {
            if (before->next == &op) {
                before->next = std::exchange(op.next, nullptr);
                back_ = back_ == &op ? static_cast<Operation*>(before) : back_;
                return operation_ptr<Operation>(&op);
            }
        }
        return nullptr;
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (Operation* op = front_; op != nullptr; op = static_cast<Operation*>(op->next)) {
            visit(*op);
        }
    }

    // Moves all of `other` to the end of this queue, in constant time.
    template <class Derived>
    void append(op_queue<Derived>& other) {
        if (!other.empty()) {
            link(std::exchange(other.front_, nullptr), other.back_);
        }
    }

private:
    template <class>
    friend class op_queue;

    void link(Operation* first, Operation* last) {
        if (empty()) {
            front_ = first;
        } else {
            back_->next = first;
        }
        back_ = last;
    }

    Operation* front_ = nullptr;
    Operation* back_ = nullptr;
};

} // namespace aio::detail
