// The whole runtime.
#pragma once

#include <aio/base/buffer.hpp>
#include <aio/net/request.hpp>
#include <aio/thread_pool.hpp>
