# CPack runs this when it has gathered a package's files. It adds the licence texts of what is compiled into them.
find_program(python NAMES python3 python REQUIRED)
set(documents ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/${CPACK_ISOHULL_DOCUMENTS})
set(built "")
foreach(target IN LISTS CPACK_ISOHULL_TARGETS)
  list(APPEND built --built ${CPACK_ISOHULL_BUILD} ${target})
endforeach()
execute_process(COMMAND ${python} ${CMAKE_CURRENT_LIST_DIR}/../tools/licences.py ${documents}/THIRD-PARTY-NOTICES.txt
                        ${built} COMMAND_ERROR_IS_FATAL ANY)
if(CPACK_GENERATOR STREQUAL "DEB") # Debian's tools look for this name.
  file(READ ${documents}/LICENSE ours)
  file(READ ${documents}/THIRD-PARTY-NOTICES.txt theirs)
  file(WRITE ${documents}/copyright "${ours}\n${theirs}")
endif()
