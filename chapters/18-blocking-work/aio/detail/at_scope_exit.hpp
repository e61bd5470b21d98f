#pragma once

#include <utility>

namespace aio::detail {

// Calls a function when the scope is left, by a return or by an exception.
template <class Function>
class at_scope_exit {
public:
    explicit at_scope_exit(Function function) : function_(std::move(function)) {}
    at_scope_exit(const at_scope_exit&) = delete;
    at_scope_exit& operator=(const at_scope_exit&) = delete;
    ~at_scope_exit() { function_(); }

private:
    Function function_;
};

} // namespace aio::detail
