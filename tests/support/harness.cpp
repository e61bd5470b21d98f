// The test program's main(): doctest, with a report that lists the chapter's concept cases and a
// watchdog that turns a hang into a failure.

#include <aio/base/system.hpp> // Before doctest, which would include an older Winsock.

#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <support/harness.hpp>
#include <support/print.hpp>

#if defined(__linux__)
#include <support/linux/system_calls.hpp>

#include <sys/syscall.h>
#endif

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <string_view>
#include <thread>

#if !defined(_WIN32)
#include <sys/resource.h>
#endif

namespace support {
namespace {

std::string chapter;
std::string backend;
bool old_kernel = false;
bool chosen_by_name = false;
std::string echo_server;
std::string skip_reason;

// Says where the tests really ran.
std::string heading() {
    std::string text = chapter < "11" ? chapter : chapter + " on " + backend;
    if (old_kernel) {
        text += ", again with its newer features off";
    }
#if defined(__linux__)
    text += backend == "kqueue" ? " (a stand-in, not a BSD kernel)" : "";
#elif defined(_WIN32)
    text +=
        ::GetProcAddress(::GetModuleHandleA("ntdll"), "wine_get_version") ? " (under Wine)" : "";
#endif
    return text;
}

#if defined(__linux__)
bool io_uring_is_blocked() {
    return ::syscall(SYS_io_uring_setup, 0, nullptr) < 0 && (errno == EPERM || errno == ENOSYS);
}
#endif

// Those that the reader asked for by name, or else the chapter's own concept cases.
bool is_listed(const doctest::TestCaseData& test) {
    return chosen_by_name ||
           (!old_kernel &&
            std::string_view(test.m_file.c_str()).contains(chapter + "/concept_test"));
}

class watchdog {
public:
    void now_running(const char* name) {
        const std::scoped_lock lock(mutex_);
        running_ = name;
        changed_.notify_all();
    }

private:
    void watch(const std::stop_token& stop) {
        constexpr std::chrono::seconds patience(30);
        std::unique_lock lock(mutex_);
        while (!stop.stop_requested()) {
            const char* before = running_;
            const bool moved_on =
                changed_.wait_for(lock, stop, patience, [&] { return running_ != before; });
            if (!moved_on && !stop.stop_requested()) {
                support::println("  FAILED   {} (still running after {} s)", running_,
                                 patience.count());
                std::_Exit(1);
            }
        }
    }

    std::mutex mutex_;
    std::condition_variable_any changed_;
    const char* running_ = "start-up";
    std::jthread thread_{[this](const std::stop_token& stop) { watch(stop); }};
};

class report : public doctest::IReporter {
public:
    explicit report(const doctest::ContextOptions& /*options*/) {}

    void test_run_start() override { support::println("{}", heading()); }

    void test_case_start(const doctest::TestCaseData& data) override {
        current_ = &data;
        skip_reason.clear();
        watchdog_.now_running(data.m_name);
    }

    void test_case_end(const doctest::CurrentTestCaseStats& stats) override {
#if defined(__linux__)
        forget_planned_faults();
#endif
        if (!stats.testCaseSuccess) {
            ++failed_;
            support::println("  FAILED   {}", current_->m_name);
        } else if (!skip_reason.empty()) {
            ++skipped_;
            support::println("  skipped  {}: {}", current_->m_name, skip_reason);
        } else if (stats.numAssertsCurrentTest == 0) {
            ++failed_;
            support::println("  FAILED   {} (it asserts nothing)", current_->m_name);
        } else if (is_listed(*current_)) {
            ++listed_;
            support::println("  ok       {}", current_->m_name);
        } else {
            ++unlisted_;
        }
    }

    void test_run_end(const doctest::TestRunStats& /*stats*/) override {
        if (unlisted_ > 0) {
            support::println("  ok       {} more: edge cases, and the cases of earlier chapters",
                             unlisted_);
        }
        support::println("totals {} {} {}", listed_ + unlisted_, failed_, skipped_);
    }

    // doctest's own reporter prints the details of a failure.
    void report_query(const doctest::QueryData& /*query*/) override {}
    void test_case_reenter(const doctest::TestCaseData& /*data*/) override {}
    void test_case_exception(const doctest::TestCaseException& /*exception*/) override {}
    void subcase_start(const doctest::SubcaseSignature& /*subcase*/) override {}
    void subcase_end() override {}
    void log_assert(const doctest::AssertData& /*assertion*/) override {}
    void log_message(const doctest::MessageData& /*message*/) override {}
    void test_case_skipped(const doctest::TestCaseData& /*data*/) override {}

private:
    watchdog watchdog_;
    const doctest::TestCaseData* current_ = nullptr;
    int listed_ = 0;
    int unlisted_ = 0;
    int failed_ = 0;
    int skipped_ = 0;
};

REGISTER_LISTENER("course", 1, report);

} // namespace

void skip(const std::string& reason) {
    skip_reason = reason;
}

const std::string& echo_server_path() {
    return echo_server;
}

std::string pattern(std::size_t size, unsigned seed) {
    std::string bytes(size + sizeof(std::uint64_t), '\0');
    char* out = bytes.data();
    std::uint64_t state = seed;
    for (std::size_t at = 0; at < size; at += sizeof state) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        std::memcpy(out + at, &state, sizeof state);
    }
    bytes.resize(size);
    return bytes;
}

} // namespace support

int main(int argc, char** argv) {
#if !defined(_WIN32)
    rlimit descriptors{}; // Some cases open 600, and macOS starts with a limit of 256.
    ::getrlimit(RLIMIT_NOFILE, &descriptors);
    descriptors.rlim_cur = std::clamp<rlim_t>(4096, descriptors.rlim_cur, descriptors.rlim_max);
    ::setrlimit(RLIMIT_NOFILE, &descriptors);
    std::signal(SIGPIPE, SIG_DFL); // Our parent may have ignored it, which would hide a fault.
#endif
    for (int i = 1; i < argc; ++i) {
        const std::string_view argument = argv[i];
        const std::string_view value = argument.substr(argument.find('=') + 1);
        if (argument.starts_with("--chapter=")) {
            support::chapter = value;
        } else if (argument.starts_with("--echo-server=")) {
            support::echo_server = value;
        } else if (argument.starts_with("--backend=")) {
            support::backend = value;
        } else if (argument.starts_with("--test-case=")) {
            support::chosen_by_name = true;
        } else if (argument == "--old-kernel") {
            support::old_kernel = true;
        }
    }
#if defined(__linux__)
    if (support::old_kernel) {
        support::imitate_old_kernel();
    }
    if (support::backend == "io_uring" && support::io_uring_is_blocked()) {
        support::println(
            "{}\n  skipped  all of it: io_uring is forbidden here; start the container with "
            "--security-opt seccomp=unconfined, or set kernel.io_uring_disabled to 0\ntotals 0 0 1",
            support::heading());
        return 0;
    }
#endif
    doctest::Context context(argc, argv);
    context.setOption("minimal", true);
    return context.run();
}
