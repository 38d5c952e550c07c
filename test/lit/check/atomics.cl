// Atomics order other accesses only where one side releases and the other acquires.

// RUN: %twins | FileCheck %s --implicit-check-not=' of kernel '

#include "Inputs/twins.h"

#define ORDER(order) TWINS(memory_order_relaxed, order), memory_scope_device

//! last_group 1xi32 16xi32 1xi32 --global 16 --local 4
kernel void last_group(global int *sum, global int *parts, global atomic_int *done) {
  local bool isLast;
  parts[ID] = ID;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (LANE == 0) isLast = atomic_fetch_add_explicit(done, 1, ORDER(memory_order_acq_rel)) == 3;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (isLast && LANE == 1)
    for (int index = 0; index < 16; ++index) *sum += parts[index];
  // CHECK-LABEL: launch last_group
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} data race: read of 4 bytes at offset 0 of argument 'parts'
  // CHECK: of kernel 'last_group', the first of 12 times
}

//! no_fence 1xi32 4xi32 1xi32 --global 4 --local 1
kernel void no_fence(global int *sum, global int *parts, global int *done) {
  parts[ID] = ID;
  TWINS(, mem_fence(CLK_GLOBAL_MEM_FENCE));
  if (atomic_inc(done) != 3) return;
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  *sum = parts[0];
  // CHECK-LABEL: launch no_fence
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} data race: read
  // CHECK: of kernel
}

//! no_acquire 1xi32 1xi32 1xi32 --global 2 --local 1
kernel void no_acquire(global int *out, global int *message, global atomic_int *flag) {
  if (ID == 0) {
    *message = 7;
    atomic_store_explicit(flag, 1, memory_order_release, memory_scope_device);
  } else if (atomic_or((global int *)flag, 0)) {
    TWINS(, atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_device));
    *out = *message;
  }
  // CHECK-LABEL: launch no_acquire
  // CHECK-NEXT: :[[@LINE-3]]:{{.*}} data race: read of 4 bytes at offset 0 of argument 'message'
  // CHECK: of kernel
}

//! early_unlock 1xi32 1xi32 --global 4 --local 1
kernel void early_unlock(global int *owner, global atomic_int *lock) {
  while (atomic_exchange_explicit(lock, 1, memory_order_acquire, memory_scope_device)) continue;
  TWINS(, *owner = ID);
  atomic_store_explicit(lock, 0, memory_order_release, memory_scope_device);
  TWINS(*owner = ID, );
  // CHECK-LABEL: launch early_unlock
  // CHECK-NEXT: :[[@LINE-2]]:{{.*}} data race: write of 4 bytes at offset 0 of argument 'owner'
  // CHECK: of kernel
}

//! plain_peek 1xi32 --global 4
kernel void plain_peek(global int *product) {
  for (int old = 0, seen = 1; old != seen;) {
    old = TWINS(*product, *(volatile global int *)product);
    seen = atomic_cmpxchg(product, old, old * 3 + 1);
  }
  // CHECK-LABEL: launch plain_peek
  // CHECK-NEXT: :[[@LINE-4]]:{{.*}} data race: read
  // CHECK: of kernel
}
