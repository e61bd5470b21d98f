#pragma once

#include <aio/backend/port.hpp>
#include <aio/base/unique_handle.hpp>
#include <aio/detail/op_queue.hpp>

#include <array>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <unordered_map>
#include <vector>

namespace aio::detail {

// A native proactor: the kernel performs the operations. What is left is to keep them in order, and
// to keep each one and its socket alive until the kernel has let go. seam.hpp says what each member
// must do.
template <completion_port Port>
class proactor {
public:
    using port_type = Port;
    static constexpr bool sees_changes_while_asleep = Port::sees_changes_while_asleep;

    error_code register_descriptor(native_handle handle);
    void close_descriptor(std::unique_lock<std::mutex>& lock, unique_handle handle,
                          op_queue<>& ready);

    void start_op(operation_ptr<io_operation> op, op_queue<>& ready);
    void cancel_op(io_operation& op, op_queue<>& ready);
    void cancel_ops(native_handle handle, op_queue<>& ready);

    void run(std::unique_lock<std::mutex>& lock, time_point deadline, op_queue<>& ready);
    void interrupt() { port_.interrupt(); }

    bool has_pending_ops() const { return pending_ > 0; }
    void abandon_ops(op_queue<>& dropped);

private:
    struct descriptor_state {
        // One for each wait_type. Only the front of each is in the kernel, which might otherwise
        // start the second write before it has finished the first.
        std::array<op_queue<io_operation>, 3> queues;
        unique_handle closing; // Kept open, and its number out of use, until the queues are empty.

        bool idle() const { return queues[0].empty() && queues[1].empty() && queues[2].empty(); }
    };

    void submit_front(op_queue<io_operation>& queue, op_queue<>& ready);
    void collect(error_code wait_outcome, op_queue<>& ready);
    void wait_until_zero(const std::size_t& count, op_queue<>& ready);

    Port port_;
    std::vector<completion> completions_;
    std::unordered_map<native_handle, descriptor_state> descriptors_;
    std::size_t pending_ = 0;
    std::size_t closing_ = 0;
    std::condition_variable all_closed_;
    bool waiting_ = false; // A thread is in port_.wait(), so no other may enter it.
};

} // namespace aio::detail
