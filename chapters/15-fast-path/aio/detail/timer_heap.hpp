#pragma once

#include <aio/base/error.hpp>
#include <aio/detail/deadline.hpp>
#include <aio/detail/op_queue.hpp>

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

namespace aio::detail {

struct timer_operation : operation {
    error_code error;

    std::tuple<error_code> results() const { return {error}; }
};

// The part of a timer that the heap works with. It is in the heap exactly while it has waits.
struct timer_state {
    time_point deadline;
    op_queue<timer_operation> waits;
    std::size_t heap_index = 0; // Kept up to date, so that cancelling needs no search.
};

// A binary heap of timers with the earliest deadline on top. Starting, cancelling and expiring
// each take O(log n). std::priority_queue would not do: it cannot remove from the middle.
class timer_heap {
public:
    bool empty() const { return heap_.empty(); }
    time_point next_deadline() const { return empty() ? never : heap_.front().deadline; }

    void start_wait(timer_state& timer, operation_ptr<timer_operation> op);
    std::size_t cancel_waits(timer_state& timer, op_queue<>& ready);
    void move_waits(timer_state& from, timer_state& to);
    void collect_expired(time_point now, op_queue<>& ready);

private:
    struct entry {
        time_point deadline;
        std::uint64_t sequence; // Breaks ties, so that equal deadlines fire in the order started.
        timer_state* timer;

        bool before(const entry& other) const {
            return deadline != other.deadline ? deadline < other.deadline
                                              : sequence < other.sequence;
        }
    };

    void remove(std::size_t index);
    void settle(std::size_t hole, entry moving);
    void place(std::size_t index, entry placed);

    std::vector<entry> heap_;
    std::uint64_t next_sequence_ = 0;
};

} // namespace aio::detail
