#pragma once

namespace aio::detail {

// Counts the handlers that this thread is running inline. One that dispatches itself would recurse
// without end, so past a point dispatch() posts. Code that holds a lock takes all that is left.
class dispatch_depth {
public:
    static constexpr int most = 16;

    explicit dispatch_depth(int levels) : levels_(levels) { depth_ += levels; }
    dispatch_depth(const dispatch_depth&) = delete;
    dispatch_depth& operator=(const dispatch_depth&) = delete;
    ~dispatch_depth() { depth_ -= levels_; }

    static bool used_up() { return depth_ >= most; }

private:
    static inline constinit thread_local int depth_ = 0;
    int levels_;
};

} // namespace aio::detail
