#pragma once

#include <aio/async_result.hpp>
#include <aio/detail/handler_operation.hpp>
#include <aio/detail/initiation.hpp>
#include <aio/files/file_calls.hpp>
#include <aio/io_context.hpp>
#include <aio/tokens/deferred.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

namespace aio {

// A file that is read and written at given offsets. Operations that overlap may finish in any
// order. Cancelling, closing or destroying it aborts those that have not begun; the others may
// finish.
class random_access_file : public file_base {
public:
    explicit random_access_file(any_io_executor executor);
    random_access_file(any_io_executor executor, const std::string& path, flags mode);
    random_access_file(random_access_file&& other) noexcept;
    random_access_file& operator=(random_access_file&& other) noexcept;
    ~random_access_file() { close(); }

    any_io_executor get_executor() const { return executor_; }
    bool is_open() const { return file_ != nullptr; }

    // These block, though seldom for long. The path is UTF-8.
    void open(const std::string& path, flags mode);
    std::uint64_t size() const;

    void cancel();
    void close();

    // Each completes with (error_code, std::size_t) once some bytes have moved. A read at or past
    // the end of the file gives error::eof.
    template <class Token = deferred_t>
    auto async_read_some_at(std::uint64_t offset, mutable_buffer space, Token&& token = {}) {
        return async_transfer(detail::io_kind::read_at, offset, space, std::forward<Token>(token));
    }

    template <class Token = deferred_t>
    auto async_write_some_at(std::uint64_t offset, const_buffer data, Token&& token = {}) {
        return async_transfer(detail::io_kind::write_at, offset, data, std::forward<Token>(token));
    }

private:
    template <class Buffer, class Token>
    auto async_transfer(detail::io_kind kind, std::uint64_t offset, Buffer bytes, Token&& token) {
        auto initiation = [this, kind, offset, bytes](auto handler) {
            auto op = detail::make_operation<detail::file_operation<Buffer>>(*context_, executor_,
                                                                             std::move(handler));
            op->kind = kind;
            op->offset = offset;
            op->rest = bytes;
            start(std::move(op), offset, bytes.size());
        };
        return async_initiate<void(error_code, std::size_t)>(
            detail::initiation_on(*context_, initiation), std::forward<Token>(token));
    }

    void start(detail::operation_ptr<detail::io_operation> op, std::uint64_t offset,
               std::size_t size);

    any_io_executor executor_;
    io_context* context_;
    std::shared_ptr<detail::blocking_queue> file_; // Null when closed.
};

} // namespace aio
