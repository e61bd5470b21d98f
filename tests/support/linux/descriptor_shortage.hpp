#pragma once

#include <support/server_process.hpp>
#include <support/test.hpp>

#include <filesystem>

#include <sys/resource.h>

// Lets a process open only `spare` more descriptors, for as long as this lives.
class descriptor_shortage {
public:
    descriptor_shortage(std::intptr_t process, int spare) : process_(static_cast<pid_t>(process)) {
        ::prlimit(process_, RLIMIT_NOFILE, nullptr, &original_);
        rlimit lowered{.rlim_cur = 0, .rlim_max = original_.rlim_max};
        const std::string folder = "/proc/" + std::to_string(process) + "/fd/";
        while (std::filesystem::is_symlink(folder + std::to_string(lowered.rlim_cur)) ||
               spare-- > 0) {
            ++lowered.rlim_cur;
        }
        ::prlimit(process_, RLIMIT_NOFILE, &lowered, nullptr);
    }

    descriptor_shortage(const descriptor_shortage&) = delete;
    descriptor_shortage& operator=(const descriptor_shortage&) = delete;
    ~descriptor_shortage() { ::prlimit(process_, RLIMIT_NOFILE, &original_, nullptr); }

private:
    pid_t process_;
    rlimit original_{};
};

// An echo server that has used up its descriptors, with more clients waiting in its backlog.
struct exhausted_server {
    exhausted_server() {
        while (clients.size() < 12) {
            clients.emplace_back(process.endpoint()).send("x");
        }
        CHECK(process.next_line().contains("Too many open files"));
    }

    support::server_process process{support::echo_server_path()};
    descriptor_shortage shortage{process.id(), 4};
    std::vector<peer> clients;
};
