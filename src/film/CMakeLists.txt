glint_add_module()
