// Stands in for a kernel that need not run, and compiles at once.
#version 460

void main()
{
}
