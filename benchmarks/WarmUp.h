#pragma once

#include <chrono>

/// Repeats a launch for long enough that a driver has compiled its best code for it.
void warmUp(auto launch) {
  launch();
  const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
  while (std::chrono::steady_clock::now() < end) launch();
}
