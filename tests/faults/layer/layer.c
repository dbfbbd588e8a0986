#include "faults.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vk_layer.h>

fault_plan faults;

static PFN_vkGetInstanceProcAddr next_instance_function;
static PFN_vkGetDeviceProcAddr next_device_function;
static VkInstance instance;
static VkDevice device;
/* The loader no longer finds these once it has begun to destroy. */
static PFN_vkDestroyInstance destroy_instance;
static PFN_vkDestroyDevice destroy_device;

#define NEXT(name) ((PFN_vk##name)next_device_function(device, "vk" #name))
#define NEXT_OF_INSTANCE(name) ((PFN_vk##name)next_instance_function(instance, "vk" #name))

static bool fails(const char *name)
{
    if (--faults.countdown != 0) return false;
    faults.failed = name;
    return true;
}

static bool is_lost(void)
{
    const char *path = getenv(FAULT_LOSS_VARIABLE);
    return path && access(path, F_OK) == 0;
}

static VkResult count_object(VkResult status)
{
    faults.objects += status == VK_SUCCESS;
    return status;
}

#define FAIL_IN_TURN(name) \
    if (fails("vk" #name)) return VK_ERROR_OUT_OF_DEVICE_MEMORY

#define DESTROYER(name, type)                                                                      \
    static void on_##name(VkDevice owner, Vk##type object, const VkAllocationCallbacks *allocator) \
    {                                                                                              \
        faults.objects -= object != VK_NULL_HANDLE;                                                \
        NEXT(name)(owner, object, allocator);                                                      \
    }

#define OBJECT(type)                                                                       \
    static VkResult on_Create##type(VkDevice owner, const Vk##type##CreateInfo *info,      \
                                    const VkAllocationCallbacks *allocator, Vk##type *out) \
    {                                                                                      \
        FAIL_IN_TURN(Create##type);                                                        \
        return count_object(NEXT(Create##type)(owner, info, allocator, out));              \
    }                                                                                      \
    DESTROYER(Destroy##type, type)

#define EACH_OBJECT(apply)                                                                         \
    apply(Buffer) apply(CommandPool) apply(DescriptorPool) apply(DescriptorSetLayout) apply(Fence) \
        apply(PipelineCache) apply(PipelineLayout) apply(QueryPool)

/* A call that makes nothing to destroy. */
#define CALL(name, parameters, ...)      \
    static VkResult on_##name parameters \
    {                                    \
        FAIL_IN_TURN(name);              \
        return NEXT(name)(__VA_ARGS__);  \
    }

EACH_OBJECT(OBJECT)
DESTROYER(FreeMemory, DeviceMemory)
DESTROYER(DestroyPipeline, Pipeline)
DESTROYER(DestroyShaderModule, ShaderModule)
CALL(AllocateCommandBuffers, (VkDevice owner, const VkCommandBufferAllocateInfo *info, VkCommandBuffer *out), owner,
     info, out)
CALL(AllocateDescriptorSets, (VkDevice owner, const VkDescriptorSetAllocateInfo *info, VkDescriptorSet *out), owner,
     info, out)
CALL(BindBufferMemory, (VkDevice owner, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize offset), owner, buffer,
     memory, offset)
CALL(MapMemory,
     (VkDevice owner, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size, VkMemoryMapFlags flags,
      void **out),
     owner, memory, offset, size, flags, out)
CALL(BeginCommandBuffer, (VkCommandBuffer commands, const VkCommandBufferBeginInfo *info), commands, info)

static VkResult on_AllocateMemory(VkDevice owner, const VkMemoryAllocateInfo *info,
                                  const VkAllocationCallbacks *allocator, VkDeviceMemory *out)
{
    FAIL_IN_TURN(AllocateMemory);
    const char *largest = getenv(FAULT_MEMORY_VARIABLE);
    if (largest && info->allocationSize > strtoull(largest, NULL, 10)) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return count_object(NEXT(AllocateMemory)(owner, info, allocator, out));
}

static VkResult on_CreateShaderModule(VkDevice owner, const VkShaderModuleCreateInfo *info,
                                      const VkAllocationCallbacks *allocator, VkShaderModule *out)
{
    static const uint32_t empty_code[] =
#include "empty.spv.inc"
        ;
    FAIL_IN_TURN(CreateShaderModule);
    const VkShaderModuleCreateInfo empty = {.sType = info->sType, .codeSize = sizeof empty_code, .pCode = empty_code};
    return count_object(NEXT(CreateShaderModule)(owner, faults.empties_kernels ? &empty : info, allocator, out));
}

static VkResult on_CreateComputePipelines(VkDevice owner, VkPipelineCache cache, uint32_t count,
                                          const VkComputePipelineCreateInfo *infos,
                                          const VkAllocationCallbacks *allocator, VkPipeline *out)
{
    FAIL_IN_TURN(CreateComputePipelines);
    VkResult status = NEXT(CreateComputePipelines)(owner, cache, count, infos, allocator, out);
    if (status == VK_SUCCESS) faults.objects += (int)count;
    return status;
}

static VkResult on_QueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *submissions, VkFence fence)
{
    FAIL_IN_TURN(QueueSubmit);
    return NEXT(QueueSubmit)(queue, count, submissions, fence);
}

/* A loss shows when the work that met it is waited for. */
static VkResult on_WaitForFences(VkDevice owner, uint32_t count, const VkFence *fences, VkBool32 all, uint64_t timeout)
{
    VkResult status = NEXT(WaitForFences)(owner, count, fences, all, timeout);
    return is_lost() ? VK_ERROR_DEVICE_LOST : status;
}

static VkResult on_GetPhysicalDeviceSurfaceSupportKHR(VkPhysicalDevice physical, uint32_t family, VkSurfaceKHR surface,
                                                      VkBool32 *out)
{
    static long asked;
    VkResult status = NEXT_OF_INSTANCE(GetPhysicalDeviceSurfaceSupportKHR)(physical, family, surface, out);
    const char *without = getenv(FAULT_DISPLAY_VARIABLE);
    if (without && asked++ < strtol(without, NULL, 10)) *out = VK_FALSE;
    return status;
}

/* The loader's description of the next layer, among a create info's extensions. */
static void *find_link(const void *chain, VkStructureType type)
{
    VkLayerInstanceCreateInfo *item = (VkLayerInstanceCreateInfo *)chain; /* a device's starts alike */
    while (item->sType != type || item->function != VK_LAYER_LINK_INFO)
        item = (VkLayerInstanceCreateInfo *)item->pNext;
    return item;
}

static VkResult on_CreateInstance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator,
                                  VkInstance *out)
{
    FAIL_IN_TURN(CreateInstance);
    VkLayerInstanceCreateInfo *link = find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    next_instance_function = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    instance = VK_NULL_HANDLE;
    VkResult status = NEXT_OF_INSTANCE(CreateInstance)(info, allocator, out);
    instance = *out;
    if (status == VK_SUCCESS) destroy_instance = NEXT_OF_INSTANCE(DestroyInstance);
    return count_object(status);
}

static void on_DestroyInstance(VkInstance object, const VkAllocationCallbacks *allocator)
{
    faults.objects--;
    destroy_instance(object, allocator);
}

static VkResult on_CreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkDevice *out)
{
    FAIL_IN_TURN(CreateDevice);
    VkLayerDeviceCreateInfo *link = find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    next_device_function = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    VkResult status = NEXT_OF_INSTANCE(CreateDevice)(physical, info, allocator, out);
    device = *out;
    if (status == VK_SUCCESS) destroy_device = NEXT(DestroyDevice);
    return count_object(status);
}

static void on_DestroyDevice(VkDevice object, const VkAllocationCallbacks *allocator)
{
    faults.objects--;
    destroy_device(object, allocator);
}

static PFN_vkVoidFunction on_GetDeviceProcAddr(VkDevice owner, const char *name);
static PFN_vkVoidFunction on_GetInstanceProcAddr(VkInstance owner, const char *name);

#define HOOK(name) {"vk" #name, (PFN_vkVoidFunction)on_##name},
#define OBJECT_HOOKS(type) HOOK(Create##type) HOOK(Destroy##type)
#define EACH_OTHER_CALL(apply)                                                                               \
    apply(GetInstanceProcAddr) apply(GetDeviceProcAddr) apply(AllocateMemory) apply(FreeMemory)              \
        apply(CreateComputePipelines) apply(DestroyPipeline) apply(AllocateCommandBuffers)                   \
            apply(AllocateDescriptorSets) apply(BindBufferMemory) apply(MapMemory) apply(BeginCommandBuffer) \
                apply(QueueSubmit) apply(WaitForFences) apply(GetPhysicalDeviceSurfaceSupportKHR)

static PFN_vkVoidFunction find_hook(const char *name)
{
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } hooks[] = {OBJECT_HOOKS(Instance) OBJECT_HOOKS(Device) OBJECT_HOOKS(ShaderModule) EACH_OBJECT(OBJECT_HOOKS)
                     EACH_OTHER_CALL(HOOK)};
    for (size_t i = 0; i < sizeof hooks / sizeof *hooks; i++)
        if (strcmp(hooks[i].name, name) == 0) return hooks[i].function;
    return NULL;
}

static PFN_vkVoidFunction on_GetDeviceProcAddr(VkDevice owner, const char *name)
{
    return find_hook(name) ? find_hook(name) : next_device_function(owner, name);
}

static PFN_vkVoidFunction on_GetInstanceProcAddr(VkInstance owner, const char *name)
{
    return find_hook(name) || !next_instance_function ? find_hook(name) : next_instance_function(owner, name);
}

VkResult vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct)
{
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = on_GetInstanceProcAddr;
    pVersionStruct->pfnGetDeviceProcAddr = on_GetDeviceProcAddr;
    return VK_SUCCESS;
}
