#pragma once

#include <aio/base/tcp.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace support {

// An example server running as a separate process, on a port of its own choosing.
class server_process {
public:
    // Returns once the server has printed its first line.
    explicit server_process(const std::string& path,
                            std::vector<std::string> arguments = {"--port", "0"});
    server_process(const server_process&) = delete;
    server_process& operator=(const server_process&) = delete;
    ~server_process();

    const std::string& first_line() const { return first_line_; } // Of its output or its errors.
    std::string next_line() const;
    aio::ip::tcp::endpoint endpoint() const;
    std::intptr_t id() const { return process_; }

    // Waits for the server to end by itself.
    int exit_status();

private:
    void start(const std::vector<std::string>& command);
    bool read_byte(char& byte) const;

    std::intptr_t process_ = 0; // A process id and a descriptor, or two Windows handles.
    std::intptr_t output_ = 0;
    bool ended_ = false;
    std::string first_line_;
};

} // namespace support
