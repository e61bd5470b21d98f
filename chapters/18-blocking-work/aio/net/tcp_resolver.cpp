#include <aio/net/tcp_resolver.hpp>

#include <aio/base/socket_setup.hpp>

#include <charconv>
#include <cstring>

#if !defined(_WIN32)
#include <netdb.h>
#endif

namespace aio::ip {
namespace {

// getaddrinfo() has error numbers of its own.
error_code look_up_error(int number) {
    switch (number) {
        case EAI_AGAIN: return error::host_not_found_try_again;
        case EAI_FAIL: return error::no_recovery;
        case EAI_MEMORY: return error::no_memory;
        case EAI_SERVICE: return error::service_not_found;
#if defined(EAI_SYSTEM)
        case EAI_SYSTEM: return detail::last_error() ? detail::last_error() : error::no_recovery;
#endif
        default: return error::host_not_found;
    }
}

// Some systems would take "65616" for port 80.
bool is_too_large_a_port(std::string_view service) {
    unsigned long port = 0;
    const auto [end, failure] =
        std::from_chars(service.data(), service.data() + service.size(), port);
    return end == service.data() + service.size() &&
           (port > 65535 || failure == std::errc::result_out_of_range);
}

detail::result<tcp::resolver::results_type> find_endpoints(const std::string& host,
                                                           const std::string& service) {
    if (host.contains('\0')) {
        return detail::failure(error::host_not_found);
    }
    if (service.contains('\0') || is_too_large_a_port(service)) {
        return detail::failure(error::service_not_found);
    }
    detail::start_networking();
    addrinfo wanted{};
    wanted.ai_socktype = SOCK_STREAM;
    addrinfo* first = nullptr;
    const auto or_null = [](const std::string& text) {
        return text.empty() ? nullptr : text.c_str();
    };
    if (const int number = ::getaddrinfo(or_null(host), or_null(service), &wanted, &first)) {
        return detail::failure(look_up_error(number));
    }
    const std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)> list(first, &::freeaddrinfo);

    tcp::resolver::results_type found;
    for (const addrinfo* item = first; item != nullptr; item = item->ai_next) {
        if (item->ai_family == AF_INET || item->ai_family == AF_INET6) {
            tcp::endpoint endpoint;
            std::memcpy(endpoint.data(), item->ai_addr, item->ai_addrlen);
            found.emplace_back(endpoint);
        }
    }
    if (found.empty()) {
        return detail::failure(error::host_not_found);
    }
    return found;
}

} // namespace

tcp::resolver::resolver(any_io_executor executor)
    : executor_(std::move(executor)), context_(&executor_.event_loop()) {}

tcp::resolver::resolver(resolver&& other) noexcept
    : executor_(other.get_executor()), context_(other.context_), queue_(std::move(other.queue_)) {}

tcp::resolver& tcp::resolver::operator=(resolver&& other) noexcept {
    if (this != &other) {
        cancel();
        executor_ = other.executor_;
        context_ = other.context_;
        queue_ = std::move(other.queue_);
    }
    return *this;
}

void tcp::resolver::cancel() {
    if (queue_) {
        context_->cancel_blocking(*queue_);
    }
}

tcp::resolver::results_type tcp::resolver::resolve(std::string_view host,
                                                   std::string_view service) {
    return detail::or_throw(find_endpoints(std::string(host), std::string(service)), "resolve");
}

void tcp::resolver::start(detail::operation_ptr<look_up> op) {
    if (!queue_) {
        queue_ = std::make_shared<detail::blocking_queue>();
        queue_->call = [](detail::cancellable_operation& base) {
            auto& query = static_cast<look_up&>(base);
            query.found = detail::or_report(find_endpoints(query.host, query.service), query.error);
        };
    }
    context_->start_blocking(queue_, std::move(op));
}

} // namespace aio::ip
