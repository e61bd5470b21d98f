// The system calls for files. Every one of them may block.
#pragma once

#include <aio/base/unique_handle.hpp>
#include <aio/detail/io_operation.hpp>

#include <cstdint>
#include <string>

namespace aio {

struct file_base {
    // Exactly one of the first three, with any of the rest.
    enum flags {
        read_only = 1,
        write_only = 2,
        read_write = 3,
        create = 4,
        exclusive = 8,
        truncate = 16
    };

    friend flags operator|(flags left, flags right) { return static_cast<flags>(+left | +right); }
};

namespace detail {

result<unique_handle> open_file(const std::string& path, file_base::flags flags);
result<std::uint64_t> size_of_file(native_handle file);

// Performs a read_at or a write_at on the calling thread.
void perform_on_file(cancellable_operation& op);

} // namespace detail
} // namespace aio
