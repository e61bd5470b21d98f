#pragma once

#include <utility>

namespace aio {

class execution_context;

namespace detail {

// Records that this thread is running a context's handlers. The scopes nest: a strand's handlers
// run inside one of its loop's.
class running_scope {
public:
    explicit running_scope(const execution_context& context)
        : context_(&context), outer_(std::exchange(innermost_, this)) {}
    running_scope(const running_scope&) = delete;
    running_scope& operator=(const running_scope&) = delete;
    ~running_scope() { innermost_ = outer_; }

    static bool contains(const execution_context& context) {
        const running_scope* scope = innermost_;
        while (scope != nullptr && scope->context_ != &context) {
            scope = scope->outer_;
        }
        return scope != nullptr;
    }

private:
    static inline constinit thread_local const running_scope* innermost_ = nullptr;
    const execution_context* context_;
    const running_scope* outer_;
};

} // namespace detail
} // namespace aio
