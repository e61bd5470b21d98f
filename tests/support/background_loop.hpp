#pragma once

#include <support/loop.hpp>

// Runs a context on another thread for as long as this lives.
class background_loop {
public:
    explicit background_loop(aio::io_context& context)
        : context_(context),
          guard_(aio::make_work_guard(context)),
          thread_([&context] { context.run(); }) {}

    background_loop(const background_loop&) = delete;
    background_loop& operator=(const background_loop&) = delete;
    ~background_loop() { context_.stop(); }

    std::thread::id id() const { return thread_.get_id(); }

    // Makes it likely that the loop is asleep. A test must pass whether it is or not.
    static void let_it_sleep() { std::this_thread::sleep_for(2ms); }

private:
    aio::io_context& context_;
    aio::executor_work_guard<> guard_;
    std::jthread thread_;
};
