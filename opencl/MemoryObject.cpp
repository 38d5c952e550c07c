// What buffers and images have in common.

#include "opencl/MemoryObject.h"

#include "opencl/Answer.h"

#include <bit>

namespace weft::opencl {
namespace {

constexpr cl_mem_flags kernelAccessFlags = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
constexpr cl_mem_flags hostAccessFlags = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
constexpr cl_mem_flags ownMemoryFlags = CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;
constexpr cl_mem_flags placementFlags = ownMemoryFlags | CL_MEM_USE_HOST_PTR;

void getMemoryInfo(cl_mem handle, cl_mem_info query, size_t capacity, void *place, size_t *size) {
  const MemoryObject &object = MemoryObject::from(handle);
  const MemoryObject *parent = object.parent.get();
  void *host = object.flags & CL_MEM_USE_HOST_PTR ? object.memory.data() : nullptr;
  const Answer answer{capacity, place, size};
  switch (query) {
  case CL_MEM_TYPE: return answer.value<cl_mem_object_type>(object.type);
  case CL_MEM_FLAGS: return answer.value<cl_mem_flags>(object.flags);
  case CL_MEM_SIZE: return answer.value<size_t>(object.memory.size());
  case CL_MEM_HOST_PTR: return answer.value<void *>(host);
  case CL_MEM_MAP_COUNT: return answer.value<cl_uint>(object.mapCount());
  case CL_MEM_REFERENCE_COUNT: return answer.value<cl_uint>(object.referenceCount());
  case CL_MEM_CONTEXT: return answer.value<cl_context>(object.context->handle());
  case CL_MEM_ASSOCIATED_MEMOBJECT: return answer.value<cl_mem>(parent ? object.parent->handle() : nullptr);
  case CL_MEM_OFFSET: return answer.value<size_t>(parent ? object.memory.data() - parent->memory.data() : 0);
  case CL_MEM_USES_SVM_POINTER: return answer.value<cl_bool>(object.context->allocations.find(host).has_value());
  case CL_MEM_PROPERTIES: return answer.list<cl_mem_properties>(object.properties);
  default: Answer::unknown(query);
  }
}

void getPipeInfo(cl_mem, cl_pipe_info, size_t, void *, size_t *) {
  throw Refusal(CL_INVALID_MEM_OBJECT, "the device has no pipes");
}

void setDestructorCallback(cl_mem handle, DestructorCallbacks<cl_mem>::Function function, void *userData) {
  MemoryObject::from(handle).destructorCallbacks->add(function, userData);
}

void unmapObject(const Submission &submission, cl_mem handle, void *address) {
  MemoryObject::from(handle).usedBy(submission).unmap(submission, address);
}

void migrateObjects(const Submission &submission, cl_uint count, const cl_mem *handles, cl_mem_migration_flags flags) {
  require(handles && count != 0, CL_INVALID_VALUE, "there are no memory objects");
  for (cl_mem handle : std::span(handles, count)) MemoryObject::from(handle).usedBy(submission);
  checkMigrationFlags(flags);
  submission.mark(CL_COMMAND_MIGRATE_MEM_OBJECTS);
}

} // namespace

MemoryObject::MemoryObject(Context &context, cl_mem_object_type type, cl_mem_flags flags, const runtime::Memory &bytes,
                           MemoryObject *parent, std::vector<cl_mem_properties> properties)
    : context(context.share()), type(type), flags(flags), properties(std::move(properties)),
      parent(parent ? parent->share() : Reference<MemoryObject>(nullptr, nullptr)),
      destructorCallbacks(std::make_shared<DestructorCallbacks<cl_mem>>()),
      memory(bytes.withLastAction([callbacks = destructorCallbacks, self = handle()] { callbacks->call(self); })) {}

MemoryObject &MemoryObject::bufferFrom(cl_mem handle) {
  MemoryObject &object = from(handle);
  require(!object.image, CL_INVALID_MEM_OBJECT, "an image is given in place of a buffer");
  return object;
}

MemoryObject &MemoryObject::imageFrom(cl_mem handle) {
  MemoryObject &object = from(handle);
  require(object.image != nullptr, CL_INVALID_MEM_OBJECT, "a buffer is given in place of an image");
  return object;
}

MemoryObject &MemoryObject::usedBy(const Submission &submission, HostAccess access) {
  requireSameContext(submission.queue, *this);
  require(!(flags & static_cast<cl_mem_flags>(access)), CL_INVALID_OPERATION,
          "the memory object's flags forbid the host this access");
  return *this;
}

void *MemoryObject::map(const Submission &submission, cl_command_type type, void *address, bool isBlocking) {
  submission.mark(type, isBlocking);
  const std::lock_guard lock(mutex);
  return mappings.emplace_back(address);
}

void MemoryObject::unmap(const Submission &submission, void *address) {
  {
    const std::lock_guard lock(mutex);
    const auto found = std::ranges::find(mappings, address);
    require(found != mappings.end(), CL_INVALID_VALUE, "the pointer is not a mapping of this memory object");
    mappings.erase(found);
  }
  submission.mark(CL_COMMAND_UNMAP_MEM_OBJECT);
}

cl_uint MemoryObject::mapCount() const {
  const std::lock_guard lock(mutex);
  return mappings.size();
}

void checkMemoryFlags(cl_mem_flags flags) {
  require(!(flags & ~(kernelAccessFlags | hostAccessFlags | placementFlags)), CL_INVALID_VALUE,
          "a memory flag is unknown");
  require(std::popcount(flags & kernelAccessFlags) <= 1 && std::popcount(flags & hostAccessFlags) <= 1 &&
              !(flags & CL_MEM_USE_HOST_PTR && flags & ownMemoryFlags),
          CL_INVALID_VALUE, "the memory flags contradict each other");
}

cl_mem_flags completeFlags(cl_mem_flags flags, const void *host) {
  checkMemoryFlags(flags);
  require(!host == !(flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)), CL_INVALID_HOST_PTR,
          "the host pointer and the flags disagree");
  return flags ? flags : CL_MEM_READ_WRITE;
}

cl_mem_flags inheritFlags(cl_mem_flags flags, const MemoryObject &parent) {
  checkMemoryFlags(flags);
  require(!(flags & placementFlags), CL_INVALID_VALUE, "the parent decides where the bytes are");
  for (const auto &[group, widest, narrowest] : {std::array<cl_mem_flags, 3>{kernelAccessFlags, CL_MEM_READ_WRITE, 0},
                                                 {hostAccessFlags, 0, CL_MEM_HOST_NO_ACCESS}}) {
    const cl_mem_flags own = flags & group, inherited = parent.flags & group;
    require(!own || own == narrowest || !inherited || inherited == widest || own == inherited, CL_INVALID_VALUE,
            "the flags allow an access that the parent forbids");
    if (!own) flags |= inherited;
  }
  return flags | (parent.flags & placementFlags);
}

std::vector<cl_mem_properties> readMemoryProperties(const cl_mem_properties *list) {
  require(!list || *list == 0, CL_INVALID_PROPERTY, "a memory property is unknown");
  return std::vector<cl_mem_properties>(list ? 1 : 0);
}

HostAccess accessOfMap(cl_map_flags flags) {
  switch (flags) {
  case 0: return HostAccess::None;
  case CL_MAP_READ: return HostAccess::Read;
  case CL_MAP_WRITE:
  case CL_MAP_WRITE_INVALIDATE_REGION: return HostAccess::Write;
  case CL_MAP_READ | CL_MAP_WRITE: return HostAccess::ReadWrite;
  default: throw Refusal(CL_INVALID_VALUE, "the map flags are unknown, or contradict each other");
  }
}

void checkMigrationFlags(cl_mem_migration_flags flags) {
  constexpr cl_mem_migration_flags known = CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
  require(!(flags & ~known), CL_INVALID_VALUE, "a migration flag is unknown");
}

void addMemoryObjectEntries(cl_icd_dispatch &table) {
  WEFT_SERVE(table, clRetainMemObject, MemoryObject::retain);
  WEFT_SERVE(table, clReleaseMemObject, MemoryObject::release);
  WEFT_SERVE(table, clGetMemObjectInfo, getMemoryInfo);
  WEFT_SERVE(table, clGetPipeInfo, getPipeInfo);
  WEFT_SERVE(table, clSetMemObjectDestructorCallback, setDestructorCallback);
  WEFT_SERVE(table, clEnqueueUnmapMemObject, Command<unmapObject>::enqueue);
  WEFT_SERVE(table, clEnqueueMigrateMemObjects, Command<migrateObjects>::enqueue);
}

} // namespace weft::opencl
