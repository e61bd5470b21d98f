// What this process is using, as Linux reports it.
#pragma once

#include <chrono>
#include <cstddef>
#include <set>
#include <string>

namespace support {

std::size_t thread_count();
std::size_t open_descriptors();
std::size_t resident_kib(); // Memory in use.
std::size_t reserved_kib(); // Address space, which includes the untouched part of every stack.
std::size_t context_switches();

// An exact count of new threads. thread_count() can still include one that has just been joined.
std::set<std::string> thread_ids();
std::size_t threads_started_since(const std::set<std::string>& earlier_ids);

// Processor time, user and system, that the calling thread has used.
std::chrono::nanoseconds thread_cpu_time();

// Raises the limit on open descriptors as far as it goes, and returns it.
std::size_t raise_descriptor_limit();

} // namespace support
