#include <aio/strand.hpp>

#include <aio/detail/at_scope_exit.hpp>
#include <aio/detail/op_queue.hpp>
#include <aio/post.hpp>

#include <memory>
#include <mutex>
#include <utility>

namespace aio::detail {
namespace {

// A queue of handlers, and one turn. Whoever holds the turn runs the queue; since there is only
// one, no two of the handlers overlap.
class strand_queue final : public execution_context,
                           public std::enable_shared_from_this<strand_queue> {
public:
    explicit strand_queue(any_io_executor inner) : inner_(std::move(inner)) {}

private:
    // The handler that is posted to the inner executor.
    struct turn {
        std::shared_ptr<strand_queue> strand;

        explicit turn(std::shared_ptr<strand_queue> of) : strand(std::move(of)) {}
        turn(turn&&) = default;

        // If the inner context drops the turn, the strand's handlers must be dropped with it.
        ~turn() {
            while (strand && strand->next_or_give_up_turn()) {
            }
        }

        void operator()() { std::exchange(strand, nullptr)->run_queued(); }
    };

    void enqueue(operation_ptr<> op) override {
        std::unique_lock lock(mutex_);
        queue_.push(std::move(op));
        if (!std::exchange(turn_taken_, true)) {
            lock.unlock();
            post_turn();
        }
    }

    void work_started() override { inner_.on_work_started(); }
    void work_finished() override { inner_.on_work_finished(); }
    io_context* as_io_context() override { return inner_.find_event_loop(); }

    void post_turn() { post(inner_, turn(shared_from_this())); }

    operation_ptr<> next_or_give_up_turn() {
        const std::scoped_lock lock(mutex_);
        turn_taken_ = !queue_.empty();
        return turn_taken_ ? queue_.pop() : nullptr;
    }

    void run_queued() {
        // Bounded, so that a busy strand cannot keep a thread to itself.
        constexpr int max_handlers = 16;

        // The turn must never be lost. If a handler throws, or the bound is reached, pass it on.
        bool has_turn = true;
        const at_scope_exit pass_on([&] {
            if (has_turn) {
                post_turn();
            }
        });
        const running_scope inside(*this);
        for (int count = 0; count < max_handlers && has_turn; ++count) {
            auto op = next_or_give_up_turn();
            has_turn = op != nullptr;
            if (has_turn) {
                complete(std::move(op));
            }
        }
    }

    any_io_executor inner_;
    std::mutex mutex_; // Guards the two below, and is never held while a handler runs.
    op_queue<> queue_;
    bool turn_taken_ = false;
};

} // namespace

any_io_executor new_strand(const any_io_executor& inner) {
    return any_io_executor(std::make_shared<strand_queue>(inner));
}

} // namespace aio::detail
