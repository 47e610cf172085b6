;;;; Reads what a search returned, whatever its nodes are made of, and writes it as JSON.

(defparameter *longest-path* 20000 "More boards than fit in the longest answer.")

(defun write-json (value stream)
  "Writes VALUE. (:OBJECT key value ...) is an object; :TRUE, :FALSE and :NULL are themselves."
  (typecase value
    ((member :true :false :null) (write-string (string-downcase value) stream))
    ((signed-byte 63) (format stream "~d" value))
    (string (write-char #\" stream)
            (loop for character across value
                  do (cond ((or (char< character #\Space) (find character "\"\\"))
                            (format stream "\\u~4,'0x" (char-code character)))
                           (t (write-char character stream))))
            (write-char #\" stream))
    (list (let ((object (eq (first value) :object)))
            (write-char (if object #\{ #\[) stream)
            (loop for item in (if object (rest value) value)
                  for index from 0
                  do (unless (zerop index)
                       (write-char (if (and object (oddp index)) #\: #\,) stream))
                     (write-json item stream))
            (write-char (if object #\} #\]) stream)))))

(defun proper-list-p (object)
  (and (listp object) (ignore-errors (list-length object))))

(defun instance-p (object)
  (and (typep object '(or standard-object structure-object)) (not (hash-table-p object))))

(defun shortly (value &optional (depth 0))
  "VALUE as Lisp prints it, shortened, and without calling the hand-in's own printers."
  (typecase value
    ((or number symbol character) (princ-to-string value))
    (string (format nil "\"~a\"" (subseq value 0 (min 60 (length value)))))
    (cons (if (> depth 2)
              "(...)"
              (format nil "(~{~a~^ ~})"
                      (loop for tail on value
                            for index below 9
                            collect (if (= index 8) "..." (shortly (first tail) (1+ depth)))))))
    (t (format nil "#<~a>" (class-name (class-of value))))))

(defun plain (value &optional (depth 0))
  "VALUE as nested lists of integers and strings."
  (cond ((typep value '(signed-byte 63)) value)
        ((and (< depth 4) (or (proper-list-p value) (simple-vector-p value)))
         (map 'list (lambda (item) (plain item (1+ depth))) value))
        (t (shortly value))))

;;; Nodes

(defun rows-of (object)
  "OBJECT as a list of rows, if it is a board: a 2-D array, or a sequence of like sequences."
  (flet ((sequence-p (item) (or (and (consp item) (proper-list-p item)) (vectorp item))))
    (let ((rows (cond ((typep object '(array * 2))
                       (loop for row below (array-dimension object 0)
                             collect (loop for column below (array-dimension object 1)
                                           collect (aref object row column))))
                      ((and (sequence-p object) (every #'sequence-p object))
                       (map 'list (lambda (row) (coerce row 'list)) object)))))
      (and rows
           (every (lambda (row)
                    (and (= (length row) (length (first rows)))
                         (every (lambda (cell) (typep cell '(or symbol integer string character)))
                                row)))
                  rows)
           (some (lambda (row) (find "g" row :key #'cell-name :test #'string=)) rows)
           rows))))

(defun cell-name (cell)
  (let ((name (if (integerp cell) (format nil "~d" cell) (string-downcase (string cell)))))
    (if (member name '("nil" "0" "-" "_" "." "" " ") :test #'string=)
        "."
        (substitute-if #\_ (lambda (character) (find character " /")) name))))

(defun parts (node)
  "What NODE is made of, as pairs of a name, or NIL, and a value."
  (cond ((instance-p node)
         (loop for name in (slot-names node)
               when (slot-boundp node name) collect (cons name (slot-value node name))))
        ((hash-table-p node)
         (loop for key being the hash-keys of node using (hash-value value)
               collect (cons key value)))
        ((and (consp node) (not (proper-list-p node)))
         (list (cons nil (car node)) (cons nil (cdr node))))
        ((or (consp node) (simple-vector-p node))
         (loop with previous = nil
               for item in (coerce node 'list)
               collect (if (and (consp item) (keywordp (car item))) item (cons previous item))
               do (setf previous (and (keywordp item) item))))))

(defun names-parent-p (name)
  (and (symbolp name) (some (lambda (part) (search part (string name))) '("PARENT" "PREV" "PRED"))))

(defun node-rows (node &optional (depth 0))
  "The board in NODE, or in a state that NODE holds."
  (let ((accessor (own-function "GAME-BOARD")))
    (or (and accessor (instance-p node) (rows-of (ignore-errors (funcall accessor node))))
        (rows-of node)
        (let ((parts (remove-if #'names-parent-p (parts node) :key #'car)))
          (or (some (lambda (part) (rows-of (cdr part))) parts)
              (and (< depth 1)
                   (some (lambda (part) (node-rows (cdr part) (1+ depth))) parts)))))))

(defun node-parent (node &optional (depth 0))
  (let* ((parts (parts node))
         (named (find-if #'names-parent-p parts :key #'car))
         (accessor (own-function "GAME-PARENT"))
         (parent (cond (named (cdr named))
                       ((and accessor (ignore-errors (funcall accessor node))))
                       ;; A path kept as a list of boards, the last one first.
                       ((and (consp node) (consp (cdr node))
                             (rows-of (cadr node)) (rows-of (car node)))
                        (cdr node))
                       (t (loop for (nil . value) in parts
                                when (and (eq (class-of value) (class-of node))
                                          (not (rows-of value)) (node-rows value))
                                  return value)))))
    (cond ((and parent (symbolp parent) (boundp parent))
           ;; The starter names each game by a variable, and a link may be that name.
           (symbol-value parent))
          ((or parent named (plusp depth)) parent)
          (t (loop for (nil . value) in parts
                   thereis (and (instance-p value) (node-parent value 1)))))))

(defun path-boards (goal)
  "The boards from the start to GOAL, each as a string, or :NULL if its nodes cannot be read."
  (if (typep goal '(or symbol number string))
      '()
      (loop with seen = (make-hash-table :test #'eq) and boards = '()
            for node = goal then (node-parent node)
            until (or (typep node '(or symbol number)) (gethash node seen))
            repeat *longest-path*
            do (setf (gethash node seen) t)
               (let ((rows (or (node-rows node) (return :null))))
                 (push (with-output-to-string (stream)
                         (loop for (row . more) on rows
                               do (dolist (cell row)
                                    (write-string (cell-name cell) stream)
                                    (write-char #\Space stream))
                                  (when more (write-char #\/ stream))))
                       boards))
            finally (return boards))))

(defun path-from (start goal)
  "PATH-BOARDS, but :NULL for a node that keeps its path in some way other than a link."
  (let ((boards (path-boards goal)))
    (if (and (consp boards) (not (rest boards))
             (notany #'names-parent-p (mapcar #'car (parts goal)))
             (not (equal boards start)))
        :null
        boards)))

(defun success (word)
  "What the first value of an answer says: :TRUE, :FALSE or :NULL."
  (let ((name (if (typep word '(or symbol string)) (string-upcase word) "")))
    (cond ((eql 0 (search "SUCCE" name)) :true)
          ((or (eql 0 (search "FAIL" name)) (string= name "CUTOFF")) :false)
          (t :null))))

(defun searched (start values)
  "The reply for a search from the boards START that returned VALUES, its success, and whether
it says so itself."
  (let* ((answer (if (and (consp (first values)) (proper-list-p (first values)))
                     (first values)
                     values))
         ;; The word SUCCESS may have been left out, which the judge charges for.
         (answer (if (and (instance-p (first answer)) (node-rows (first answer)))
                     (cons t answer)
                     answer))
         (success (success (first answer))))
    (flet ((count-in (value) (if (typep value '(signed-byte 63)) value :null)))
      (values (list :object
                    "success" success
                    "boards" (path-from start (second answer))
                    "created" (count-in (third answer))
                    "expanded" (count-in (fourth answer))
                    "printed" (shortly (if (rest values) values (first values))))
              (if (first answer) success :false)
              (not (eq success :null))))))

