#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>

// A temporary file, removed at the end of the test.
class scratch_file {
public:
    explicit scratch_file(const std::string& content = "") {
        std::ofstream(path_, std::ios::binary) << content;
    }
    scratch_file(const scratch_file&) = delete;
    scratch_file& operator=(const scratch_file&) = delete;

    ~scratch_file() {
        std::error_code ignored;
        std::filesystem::remove(path_, ignored);
    }

    std::string path() const { return path_.string(); }

    std::string content() const {
        std::ostringstream bytes;
        bytes << std::ifstream(path_, std::ios::binary).rdbuf();
        return bytes.str();
    }

private:
    std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                  ("aio-test-" + std::to_string(std::random_device()()));
};
