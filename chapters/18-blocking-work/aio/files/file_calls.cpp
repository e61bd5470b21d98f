#include <aio/files/file_calls.hpp>

#include <utility>

#if defined(_WIN32)
#include <filesystem>
#else
#include <fcntl.h>
#include <sys/stat.h>
#endif

namespace aio::detail {

#if defined(_WIN32)

result<unique_handle> open_file(const std::string& path, file_base::flags flags) {
    const DWORD access = (flags & file_base::read_only ? GENERIC_READ : 0) |
                         (flags & file_base::write_only ? GENERIC_WRITE : 0);
    DWORD disposition = flags & file_base::truncate ? TRUNCATE_EXISTING : OPEN_EXISTING;
    if (flags & file_base::create) {
        disposition = flags & file_base::truncate ? CREATE_ALWAYS : OPEN_ALWAYS;
        disposition = flags & file_base::exclusive ? CREATE_NEW : disposition;
    }
    const std::filesystem::path wide(std::u8string(path.begin(), path.end()));
    const HANDLE file =
        ::CreateFileW(wide.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                      nullptr, disposition, FILE_FLAG_OVERLAPPED, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        return failure(last_error());
    }
    return unique_handle(reinterpret_cast<native_handle>(file), handle_kind::file);
}

result<std::uint64_t> size_of_file(native_handle file) {
    LARGE_INTEGER size{};
    if (!::GetFileSizeEx(reinterpret_cast<HANDLE>(file), &size)) {
        return failure(last_error());
    }
    return size.QuadPart;
}

void perform_on_file(cancellable_operation& /*op*/) {
    std::unreachable(); // Windows has no backend that leaves files to the pool.
}

#else

result<unique_handle> open_file(const std::string& path, file_base::flags flags) {
    int mode = flags & file_base::write_only ? O_WRONLY : O_RDONLY;
    mode = (flags & file_base::read_write) == file_base::read_write ? O_RDWR : mode;
    mode |= flags & file_base::create ? O_CREAT : 0;
    mode |= flags & file_base::exclusive ? O_EXCL : 0;
    mode |= flags & file_base::truncate ? O_TRUNC : 0;
    return system_call([&] { return ::open(path.c_str(), mode | O_CLOEXEC, 0666); })
        .transform([](int file) { return unique_handle(file, handle_kind::file); });
}

result<std::uint64_t> size_of_file(native_handle file) {
    struct stat status{};
    if (::fstat(file, &status) != 0) {
        return failure(last_error());
    }
    return status.st_size;
}

void perform_on_file(cancellable_operation& op) {
    if (static_cast<io_operation&>(op).kind == io_kind::read_at) {
        auto& read = static_cast<read_at_operation&>(op);
        const auto count = system_call([&] {
            return ::pread(read.handle, read.rest.data(), transfer_size(read.rest.size()),
                           static_cast<off_t>(read.offset));
        });
        read.advance(count == 0 ? failure(error::eof) : count);
    } else {
        auto& write = static_cast<write_at_operation&>(op);
        write.advance(system_call([&] {
            return ::pwrite(write.handle, write.rest.data(), transfer_size(write.rest.size()),
                            static_cast<off_t>(write.offset));
        }));
    }
}

#endif

} // namespace aio::detail
