#include <aio/base/error.hpp>

#include <string>

namespace aio {
namespace {

class misc_category final : public std::error_category {
public:
    const char* name() const noexcept override { return "aio"; }

    std::string message(int value) const override {
        switch (value) {
            case error::eof: return "End of file";
            case error::already_open: return "Already open";
            case error::not_found: return "Nothing was found";
            case error::fd_set_failure:
                return "The descriptor does not fit in select's fd_set; use another backend";
            case error::host_not_found: return "Host not found";
            case error::host_not_found_try_again: return "Host not found; try again later";
            case error::service_not_found: return "Service not found";
            case error::no_recovery: return "Name resolution failed";
            default: return "Unknown aio error";
        }
    }
};

} // namespace

error_code error::make_error_code(misc_errors value) {
    static const misc_category category;
    return {value, category};
}

void detail::throw_if(error_code error, const char* what) {
    if (error) {
        throw system_error(error, what);
    }
}

} // namespace aio
