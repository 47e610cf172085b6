;;;; Finds the answer of a search that prints it, as the assignment suggests, and returns none.

(defun answer-in (items)
  "ITEMS, or one of them, if it is (SUCCESS|FAIL node created expanded)."
  (find-if (lambda (list)
             (and (proper-list-p list) (= (length list) 4)
                  (not (eq (success (first list)) :null))
                  (integerp (third list)) (integerp (fourth list))))
           (cons items items)))

(defun number-beside (words text)
  "The number that goes with one of WORDS in TEXT: as in \"created: 9\", or else \"9 created\"."
  (let* ((at (some (lambda (word) (search word text :test #'char-equal)) words))
         (start (and at (1+ (or (position #\Newline text :end at :from-end t) -1))))
         (end (and at (position-if (lambda (character) (find character '(#\, #\; #\Newline)))
                                   text :start at)))
         (last (and at (position-if #'digit-char-p text :start start :end at :from-end t)))
         (before (and last (loop while (and (plusp last) (digit-char-p (char text (1- last))))
                                 do (decf last)
                                 finally (return last))))
         (after (and at (position-if #'digit-char-p text :start at :end end))))
    (and (or after before) (parse-integer text :start (or after before) :junk-allowed t))))

(defun summary-search (function game search)
  "Calls SEARCH, and returns the answer that FUNCTION printed, or else the values of SEARCH.
That is the last answer that went into or came out of one of the hand-in's functions. Failing that,
it is the last node that one was given, with the counts that stand in the text."
  (let ((whole nil) (node nil) (printed (make-string-output-stream)))
    (loop for name being the hash-keys of *definitions*
          when (and (fboundp name) (not (macro-function name)) (not (eq name function)))
            do (ignore-errors (compiled (gethash name *definitions*)))
               (wrap name (lambda (old &rest arguments)
                            (let ((values (multiple-value-list (apply old arguments))))
                              (setf whole (or (answer-in values) (answer-in arguments) whole)
                                    node (or (find-if (lambda (item)
                                                        (and (instance-p item) (not (eq item game))
                                                             (eq (class-of item) (class-of game))))
                                                      arguments)
                                             node))
                              (values-list values)))))
    (let* ((values (let* ((*standard-output* printed)
                          (*terminal-io* (make-two-way-stream *standard-input* printed)))
                     (funcall search)))
           (text (get-output-stream-string printed))
           (created (number-beside '("creat" "generat") text))
           (expanded (number-beside '("expan") text))
           (answer (cond ((and whole (or (eq (success (first whole)) :false)
                                         (search (format nil "~d" (fourth whole)) text)))
                          whole)
                         ((and created expanded (not (search "fail" text :test #'char-equal)))
                          (list 'success (or node game) created expanded)))))
      (when answer
        (adjust "read_summary" (string-downcase function))
        (unless (eq answer whole) (adjust "read_counts")))
      (if answer (list answer) values))))

