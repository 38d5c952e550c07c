#pragma once

#include "opencl/Queue.h"

namespace weft::opencl {

/// How the host touches a memory object in a command, as the flags that forbid it.
enum class HostAccess : cl_mem_flags {
  None = 0,
  Read = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS,
  Write = CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS,
  ReadWrite = Read | Write,
};

/// A buffer or an image.
struct MemoryObject : Object<MemoryObject, cl_mem, CL_INVALID_MEM_OBJECT> {
  /// `flags` are complete. `parent` is the object whose bytes this one shares, if any.
  MemoryObject(Context &context, cl_mem_object_type type, cl_mem_flags flags, const runtime::Memory &bytes,
               MemoryObject *parent, std::vector<cl_mem_properties> properties);

  /// Each throws unless the object is of that kind.
  static MemoryObject &bufferFrom(cl_mem handle);
  static MemoryObject &imageFrom(cl_mem handle);

  /// Throws unless a command of this submission may use the object.
  MemoryObject &usedBy(const Submission &submission, HostAccess access = HostAccess::None);

  /// A mapping is only a record, since the host uses the object's own bytes.
  void *map(const Submission &submission, cl_command_type type, void *address, bool isBlocking);
  void unmap(const Submission &submission, void *address);
  cl_uint mapCount() const;

  const Reference<Context> context;
  const cl_mem_object_type type;
  const cl_mem_flags flags;
  const std::vector<cl_mem_properties> properties;
  const Reference<MemoryObject> parent;
  const std::shared_ptr<DestructorCallbacks<cl_mem>> destructorCallbacks;
  /// Commands and kernels share it, so it outlives an object that is released early. The callbacks wait for commands.
  const runtime::Memory memory;
  std::shared_ptr<const runtime::Image> image; ///< Null for a buffer.

private:
  mutable runtime::Mutex mutex;
  std::vector<void *> mappings;
};

/// Throws unless the flags are known and agree with each other.
void checkMemoryFlags(cl_mem_flags flags);

/// The flags of an object with bytes of its own, checked against its host pointer, and with the defaults.
cl_mem_flags completeFlags(cl_mem_flags flags, const void *host);

/// The same for an object that shares its parent's bytes.
cl_mem_flags inheritFlags(cl_mem_flags flags, const MemoryObject &parent);

/// There are no properties, so only an empty list is valid.
std::vector<cl_mem_properties> readMemoryProperties(const cl_mem_properties *list);

HostAccess accessOfMap(cl_map_flags flags);
void checkMigrationFlags(cl_mem_migration_flags flags);

} // namespace weft::opencl
