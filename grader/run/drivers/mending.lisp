;;;; Puts one mistake right for one case, so that the rest of a hand-in can be tried.

(defun map-contents (function value)
  "Replaces each thing that an array, a table or an instance holds by what FUNCTION makes of it."
  (macrolet ((update (place)
               `(let* ((old ,place) (new (funcall function old)))
                  (unless (eql old new) (setf ,place new)))))
    (typecase value
      (array (dotimes (index (array-total-size value)) (update (row-major-aref value index))))
      (hash-table (loop for (key) in (parts value) do (update (gethash key value))))
      (t (loop for (name) in (parts value) do (update (slot-value value name)))))
    value))

(defun container-p (value)
  (or (typep value '(or cons array hash-table)) (data-instance-p value)))

(defun overwrite (target source)
  "Makes the container TARGET hold what SOURCE holds, and returns it."
  (typecase source
    (cons (setf (car target) (car source) (cdr target) (cdr source)))
    (array (dotimes (index (min (array-total-size source) (array-total-size target)))
             (setf (row-major-aref target index) (row-major-aref source index)))
           (when (array-has-fill-pointer-p source)
             (setf (fill-pointer target) (fill-pointer source))))
    (hash-table (clrhash target)
                (maphash (lambda (key value) (setf (gethash key target) value)) source))
    (t (loop for (name . value) in (parts source)
             unless (and (slot-boundp target name) (eql (slot-value target name) value))
               do (setf (slot-value target name) value))))
  target)

(defun shallow-copy (value)
  (overwrite (typecase value
               (cons (list nil))
               (array (make-array (array-dimensions value)
                                  :element-type (array-element-type value)
                                  :adjustable (adjustable-array-p value)
                                  :fill-pointer (array-has-fill-pointer-p value)))
               (hash-table (make-hash-table :test (hash-table-test value)))
               (structure-object (copy-structure value))
               (t (allocate-instance (class-of value))))
             value))

(defun contents (arguments)
  "A table from each container in ARGUMENTS to a copy of what it holds now."
  (let ((before (make-hash-table :test #'eq)))
    (labels ((note (value depth)
               (loop while (and (plusp depth) (container-p value) (not (gethash value before)))
                     do (setf (gethash value before) (shallow-copy value))
                        (if (consp value)
                            (note (pop value) (1- depth))
                            (map-contents (lambda (item) (note item (1- depth)) item) value)))))
      (dolist (argument arguments before) (note argument 4)))))

(defun node-p (value)
  (or (data-instance-p value)
      (and (not (rows-of value)) (some (lambda (part) (rows-of (cdr part))) (parts value)))))

(defun unshared (values nodes before)
  "A deep copy of VALUES that keeps NODES. An instance that is not in BEFORE gets new contents and
stays itself, since the hand-in may have a name for it."
  (let ((copies (make-hash-table :test #'eq)))
    (dolist (node nodes) (setf (gethash node copies) node))
    (labels ((copy (value class)
               (cond ((not (container-p value)) value)
                     ((gethash value copies))
                     ;; An instance inside one of its own class is a node's parent.
                     ((eq (class-of value) class) value)
                     ((consp value)
                      (let ((new (setf (gethash value copies) (list nil))))
                        (overwrite new (cons (copy (car value) class) (copy (cdr value) class)))))
                     (t (let* ((is-instance (instance-p value))
                               (class (if is-instance (class-of value) class)))
                          (map-contents (lambda (item) (copy item class))
                                        (setf (gethash value copies)
                                              (if (and is-instance (not (gethash value before)))
                                                  value
                                                  (shallow-copy value)))))))))
      (copy values nil))))

(defun call-isolated (function &rest arguments)
  "Calls FUNCTION, but its result shares nothing with ARGUMENTS, and they stay as they were."
  (let* ((before (contents arguments))
         (values (multiple-value-list (apply function arguments)))
         ;; A node that it was given stays the parent of its result.
         (nodes (remove-if-not #'node-p (set-difference arguments values))))
    (multiple-value-prog1 (values-list (unshared values nodes before))
      (maphash #'overwrite before))))

(defun mend (name wrapper)
  "Wraps the hand-in's function of this name, if one is named."
  (dolist (function (and name (own-functions)))
    (when (string-equal function name) (wrap-own function wrapper))))
