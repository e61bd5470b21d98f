#include <aio/files/random_access_file.hpp>

namespace aio {

random_access_file::random_access_file(any_io_executor executor)
    : executor_(std::move(executor)), context_(&executor_.event_loop()) {}

random_access_file::random_access_file(any_io_executor executor, const std::string& path,
                                       flags mode)
    : random_access_file(std::move(executor)) {
    open(path, mode);
}

random_access_file::random_access_file(random_access_file&& other) noexcept
    : executor_(other.get_executor()), context_(other.context_), file_(std::move(other.file_)) {}

random_access_file& random_access_file::operator=(random_access_file&& other) noexcept {
    if (this != &other) {
        close();
        executor_ = other.executor_;
        context_ = other.context_;
        file_ = std::move(other.file_);
    }
    return *this;
}

void random_access_file::open(const std::string& path, flags mode) {
    const std::string what = "open " + path;
    detail::throw_if(is_open() ? error::already_open : error_code(), what.c_str());

    // The system would stop reading the name at a NUL, and may truncate a file that it opens to
    // read.
    const bool sensible = !path.contains('\0') && (mode & read_write) != 0 &&
                          (mode & (truncate | write_only)) != truncate;
    detail::throw_if(sensible ? error_code() : error::invalid_argument, what.c_str());

    auto file = std::make_shared<detail::blocking_queue>();
    file->call = detail::perform_on_file;
    file->handle = detail::or_throw(detail::open_file(path, mode), what.c_str());
    if (detail::backend::performs_file_io) {
        detail::throw_if(context_->register_descriptor(file->handle.get()), what.c_str());
    }
    file_ = std::move(file);
}

std::uint64_t random_access_file::size() const {
    detail::throw_if(is_open() ? error_code() : error::bad_descriptor, "size");
    return detail::or_throw(detail::size_of_file(file_->handle.get()), "size");
}

void random_access_file::cancel() {
    if (is_open() && detail::backend::performs_file_io) {
        context_->cancel_ops(file_->handle.get());
    } else if (is_open()) {
        context_->cancel_blocking(*file_);
    }
}

void random_access_file::close() {
    cancel();
    if (is_open() && detail::backend::performs_file_io) {
        context_->close_descriptor(std::move(file_->handle));
    }
    file_.reset();
}

void random_access_file::start(detail::operation_ptr<detail::io_operation> op, std::uint64_t offset,
                               std::size_t size) {
    // To io_uring and to Windows, some larger offsets mean "the current position" or "the end".
    if (!is_open() || !std::in_range<std::int64_t>(offset)) {
        op->error = is_open() ? error::invalid_argument : error::bad_descriptor;
    }
    if (op->error || size == 0) {
        context_->enqueue(std::move(op));
        return;
    }
    op->handle = file_->handle.get();
    op->waits_for = op->kind == detail::io_kind::read_at ? detail::wait_read : detail::wait_write;
    if (detail::backend::performs_file_io) {
        context_->start_op(std::move(op));
    } else {
        context_->start_blocking(file_, std::move(op));
    }
}

} // namespace aio
