#include <support/server_process.hpp>

#include <support/peer.hpp>

#include <doctest/doctest.h>

#include <array>
#include <stdexcept>

#if !defined(_WIN32)
#include <csignal>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

extern char** environ; // NOLINT(readability-redundant-declaration): only glibc declares it.
#endif

namespace support {

server_process::server_process(const std::string& path, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), path);
    start(arguments);
    first_line_ = next_line();
}

std::string server_process::next_line() const {
    std::string line;
    for (char byte = 0; read_byte(byte) && byte != '\n';) {
        line += byte;
    }
    return line;
}

aio::ip::tcp::endpoint server_process::endpoint() const {
    const std::string banner = "listening on 127.0.0.1:";
    if (!first_line_.starts_with(banner)) {
        throw std::runtime_error("the server said: " + first_line_);
    }
    return loopback(static_cast<std::uint16_t>(std::stoi(first_line_.substr(banner.size()))));
}

#if defined(_WIN32)

void server_process::start(const std::vector<std::string>& command) {
    std::string line;
    for (const std::string& word : command) {
        line += '"' + word + "\" ";
    }
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    HANDLE output = nullptr;
    STARTUPINFOA startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    ::CreatePipe(&output, &startup.hStdOutput, &inherited, 0);
    startup.hStdError = startup.hStdOutput;
    PROCESS_INFORMATION process{};
    if (!::CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr,
                          &startup, &process)) {
        aio::detail::throw_if(aio::detail::last_error(), "CreateProcess");
    }
    ::CloseHandle(startup.hStdOutput);
    ::CloseHandle(process.hThread);
    process_ = reinterpret_cast<std::intptr_t>(process.hProcess);
    output_ = reinterpret_cast<std::intptr_t>(output);
}

bool server_process::read_byte(char& byte) const {
    DWORD count = 0;
    return ::ReadFile(reinterpret_cast<HANDLE>(output_), &byte, 1, &count, nullptr) && count == 1;
}

int server_process::exit_status() {
    DWORD status = 0;
    ::WaitForSingleObject(reinterpret_cast<HANDLE>(process_), INFINITE);
    ::GetExitCodeProcess(reinterpret_cast<HANDLE>(process_), &status);
    ended_ = true;
    return static_cast<int>(status);
}

server_process::~server_process() {
    if (!ended_) {
        constexpr int ended_by_us = 99;
        ::TerminateProcess(reinterpret_cast<HANDLE>(process_), ended_by_us);
        CHECK_MESSAGE(exit_status() == ended_by_us, "the server had already died");
    }
    ::CloseHandle(reinterpret_cast<HANDLE>(process_));
    ::CloseHandle(reinterpret_cast<HANDLE>(output_));
}

#else

void server_process::start(const std::vector<std::string>& command) {
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (const std::string& word : command) {
        words.push_back(const_cast<char*>(word.c_str()));
    }
    words.push_back(nullptr);

    std::array<int, 2> ends{};
    aio::detail::or_throw(aio::detail::system_call([&] { return ::pipe(ends.data()); }), "pipe");
    const aio::detail::unique_handle write_end(ends[1]);
    ::fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    ::fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    output_ = ends[0];

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    pid_t process = 0;
    const int error = ::posix_spawn(&process, words[0], &actions, nullptr, words.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    aio::detail::throw_if(aio::detail::native_error(error), words[0]);
    process_ = process;
}

bool server_process::read_byte(char& byte) const {
    return ::read(static_cast<int>(output_), &byte, 1) == 1;
}

int server_process::exit_status() {
    int status = 0;
    ::waitpid(static_cast<pid_t>(process_), &status, 0);
    ended_ = true;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

server_process::~server_process() {
    if (!ended_) {
        ::kill(static_cast<pid_t>(process_), SIGKILL);
        const int status = exit_status();
        std::string said; // A sanitizer's report would be here.
        for (char byte = 0; read_byte(byte);) {
            said += byte;
        }
        const bool was_healthy = status == 128 + SIGKILL && !said.contains("Sanitizer");
        CHECK_MESSAGE(was_healthy, "the server ended with status ", status, " and said: ", said);
    }
    ::close(static_cast<int>(output_));
}

#endif

} // namespace support
