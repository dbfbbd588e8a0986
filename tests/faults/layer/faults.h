/* A Vulkan layer that makes calls fail, and counts the objects that are alive. It serves one device at a time. */
#ifndef GLINT_TESTS_FAULTS_H
#define GLINT_TESTS_FAULTS_H

#include <stdatomic.h>
#include <stdbool.h>

#define FAULT_LAYER "VK_LAYER_GLINT_faults"

/* Environment variables, for a test of another process. */
#define FAULT_LOSS_VARIABLE "FAULT_LOSE_DEVICE_AFTER"          /* a path: the device is lost once this file exists */
#define FAULT_MEMORY_VARIABLE "FAULT_LARGEST_ALLOCATION"       /* bytes of device memory */
#define FAULT_DISPLAY_VARIABLE "FAULT_DEVICES_WITHOUT_DISPLAY" /* how many, in the order that they are asked */

typedef struct fault_plan {
    atomic_int countdown;       /* of calls that can run out of memory: the one that brings it to 0 does */
    const char *_Atomic failed; /* that call's name */
    atomic_int objects;         /* created, and not yet destroyed */
    bool empties_kernels;       /* saves compiling them, for a test of the host code */
} fault_plan;

/* A test in the same process links the layer, and so shares this. */
extern fault_plan faults;

#endif
