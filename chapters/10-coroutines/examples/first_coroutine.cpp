// A coroutine with nothing but the language: no runtime, no socket, no thread.

#include <coroutine>
#include <exception>
#include <print>

// A coroutine's return type. The compiler looks inside it for the name promise_type.
struct task {
    struct promise_type {
        task get_return_object() { return {}; }                    // What the caller gets.
        std::suspend_never initial_suspend() { return {}; }        // Run the body at once.
        std::suspend_never final_suspend() noexcept { return {}; } // Free the frame at the end.
        void return_void() {}                                      // The body has returned.
        void unhandled_exception() { std::terminate(); }           // The body has thrown.
    };
};

// Where a suspended coroutine waits for a number.
struct inbox {
    std::coroutine_handle<> waiting;
    int number = 0;

    void deliver(int value) {
        number = value;
        waiting.resume(); // Returns when the coroutine suspends again, or ends.
    }
};

// An awaiter: the three questions that co_await asks.
struct next_number {
    inbox& box;

    bool await_ready() const { return false; }                               // Skip the wait?
    void await_suspend(std::coroutine_handle<> self) { box.waiting = self; } // Who will resume me?
    int await_resume() const { return box.number; }                          // With what result?
};

task add_two_numbers(inbox& box) {
    std::println("    coroutine: I need a number");
    const int first = co_await next_number{box};
    std::println("    coroutine: got {}, I need another", first);
    const int second = co_await next_number{box};
    std::println("    coroutine: {} + {} = {}", first, second, first + second);
}

int main() {
    inbox box;
    add_two_numbers(box);
    std::println("main: the call has returned; delivering 3");
    box.deliver(3);
    std::println("main: delivering 4");
    box.deliver(4);
    std::println("main: done");
}
