#include <aio/detail/timer_heap.hpp>

#include <utility>

namespace aio::detail {

void timer_heap::start_wait(timer_state& timer, operation_ptr<timer_operation> op) {
    if (timer.waits.empty()) {
        heap_.emplace_back();
        settle(heap_.size() - 1, {timer.deadline, next_sequence_++, &timer});
    }
    op->timer = &timer;
    timer.waits.push(std::move(op));
}

void timer_heap::cancel_wait(timer_operation& op, op_queue<>& ready) {
    if (timer_state* timer = std::exchange(op.timer, nullptr)) {
        op.error = error::operation_aborted;
        ready.push(timer->waits.remove(op));
        if (timer->waits.empty()) {
            remove(timer->heap_index);
        }
    }
}

std::size_t timer_heap::cancel_waits(timer_state& timer, op_queue<>& ready) {
    if (timer.waits.empty()) {
        return 0; // Never started, or already expired: those handlers are on their way.
    }
    remove(timer.heap_index);

    std::size_t count = 0;
    for (; !timer.waits.empty(); ++count) {
        auto op = timer.waits.pop();
        op->timer = nullptr;
        op->error = error::operation_aborted;
        ready.push(std::move(op));
    }
    return count;
}

void timer_heap::move_waits(timer_state& from, timer_state& to) {
    to.deadline = from.deadline;
    if (!from.waits.empty()) {
        to.waits.append(from.waits);
        to.waits.for_each([&](timer_operation& op) { op.timer = &to; });
        to.heap_index = from.heap_index;
        heap_[to.heap_index].timer = &to;
    }
}

void timer_heap::collect_expired(time_point now, op_queue<>& ready) {
    while (!empty() && heap_.front().deadline <= now) {
        heap_.front().timer->waits.for_each([](timer_operation& op) { op.timer = nullptr; });
        ready.append(heap_.front().timer->waits);
        remove(0);
    }
}

// Fills the hole at `index` with the last entry.
void timer_heap::remove(std::size_t index) {
    const entry last = heap_.back();
    heap_.pop_back();
    if (index < heap_.size()) {
        settle(index, last);
    }
}

// Moves the hole up or down until `moving` belongs there. At most one of the loops does anything.
void timer_heap::settle(std::size_t hole, entry moving) {
    while (hole > 0 && moving.before(heap_[(hole - 1) / 2])) {
        const std::size_t parent = (hole - 1) / 2;
        place(hole, heap_[parent]);
        hole = parent;
    }
    for (std::size_t child = 2 * hole + 1; child < heap_.size(); child = 2 * hole + 1) {
        if (child + 1 < heap_.size() && heap_[child + 1].before(heap_[child])) {
            ++child;
        }
        if (!heap_[child].before(moving)) {
            break;
        }
        place(hole, heap_[child]);
        hole = child;
    }
    place(hole, moving);
}

void timer_heap::place(std::size_t index, entry placed) {
    heap_[index] = placed;
    placed.timer->heap_index = index;
}

} // namespace aio::detail
