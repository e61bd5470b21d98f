#include <support/linux/resources.hpp>

#include <ctime>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>

#include <sys/resource.h>

namespace support {
namespace {

std::size_t status_field(const std::string& name) {
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with(name)) {
            return std::stoul(line.substr(name.size()));
        }
    }
    throw std::runtime_error("/proc/self/status has no " + name);
}

} // namespace

std::size_t thread_count() {
    return status_field("Threads:");
}

std::set<std::string> thread_ids() {
    std::set<std::string> ids;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/task")) {
        ids.insert(entry.path().filename());
    }
    return ids;
}

std::size_t threads_started_since(const std::set<std::string>& earlier_ids) {
    auto ids = thread_ids();
    std::erase_if(ids, [&](const std::string& id) { return earlier_ids.contains(id); });
    return ids.size();
}

std::size_t open_descriptors() {
    const std::filesystem::directory_iterator entries("/proc/self/fd");
    return std::distance(begin(entries), end(entries)) - 1; // Less the one that lists them.
}

std::size_t resident_kib() {
    return status_field("VmRSS:");
}

std::size_t reserved_kib() {
    return status_field("VmSize:");
}

std::size_t context_switches() {
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    return usage.ru_nvcsw + usage.ru_nivcsw;
}

std::chrono::nanoseconds thread_cpu_time() {
    timespec used{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

std::size_t raise_descriptor_limit() {
    rlimit limit{};
    ::getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &limit);
    return limit.rlim_cur;
}

} // namespace support
